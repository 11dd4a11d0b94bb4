#include "cli/memory.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "app/command.hpp"
#include "io/temporary.hpp"
#include "rmtcert/numeric/config.hpp"

namespace rmtcert::cli {
namespace {

/// No exception may pass through the C libraries, so the process ends here.
void* or_exit(void* block) {
  if (block != nullptr) return block;
  io::remove_temporary_files();
  std::fputs("rmtcert: out of memory\n", stderr);
  std::_Exit(static_cast<int>(app::Exit::bad_input));
}

void* allocate(std::size_t size) { return or_exit(std::malloc(std::max<std::size_t>(size, 1))); }
void* allocate_zeros(std::size_t count, std::size_t size) { return or_exit(std::calloc(count, size)); }
void* reallocate(void* block, std::size_t size) { return or_exit(std::realloc(block, std::max<std::size_t>(size, 1))); }

bool is_limited(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

void prepare_for_shortage(char** argv) {
  __flint_set_memory_functions(allocate, allocate_zeros, reallocate, std::free);
  mp_set_memory_functions(
      allocate, [](void* block, std::size_t, std::size_t size) { return reallocate(block, size); }, nullptr);

  if (!is_limited(RLIMIT_AS) && !is_limited(RLIMIT_DATA)) return;
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);  // or a thread with no room for a heap of its own asks the system again at every allocation
#endif
  // OpenBLAS reads this as it is loaded. No computation here uses its threads.
  const char* variable = "OPENBLAS_NUM_THREADS";
  const char* threads = std::getenv(variable);
  if (threads != nullptr && std::string_view(threads) == "1") return;
  if (setenv(variable, "1", 1) == 0) execv("/proc/self/exe", argv);
}

}  // namespace rmtcert::cli
