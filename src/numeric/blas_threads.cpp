#include "numeric/blas_threads.hpp"

#include <sys/mman.h>

#include <chrono>
#include <future>
#include <thread>
#include <vector>

#include "numeric/supervision.hpp"

// Each is null unless a library in the program has it.
extern "C" {
[[gnu::weak]] int openblas_get_parallel();
[[gnu::weak]] int openblas_get_num_threads();
[[gnu::weak]] void openblas_set_num_threads(int);
[[gnu::weak]] int omp_get_max_threads();
[[gnu::weak]] void omp_set_num_threads(int);
}

namespace rmtcert::detail {
namespace {

/// How often a waiting thread looks for an interrupt.
constexpr std::chrono::milliseconds blas_poll{50};

/// The values of openblas_get_parallel.
enum class BlasBuild { other = -1, serial = 0, own_threads = 1 };

BlasBuild blas_build() {
  return openblas_get_parallel == nullptr ? BlasBuild::other : static_cast<BlasBuild>(openblas_get_parallel());
}

/// Whether OpenBLAS could map this many of its buffers. A call that cannot get one never returns.
bool has_room_for_buffers(std::size_t count) {
  constexpr std::size_t buffer_bytes = 136 << 20;  // 128 MiB, and a margin for other threads' small allocations
  void* room =
      mmap(nullptr, count * buffer_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return room != MAP_FAILED && munmap(room, count * buffer_bytes) == 0;
}

struct BlasState {
  std::timed_mutex turn;
  std::mutex mutex;  ///< guards the rest
  int callers = 0;
  int saved_threads = 1;
  std::vector<std::future<void>> abandoned;  ///< last, so that its threads end before the rest is destroyed
};

BlasState& blas_state() {
  static BlasState state;
  return state;
}

}  // namespace

BlasCall::BlasCall() : turn_(blas_state().turn, std::defer_lock) {
  BlasState& state = blas_state();
  static const std::size_t most_callers = std::thread::hardware_concurrency() + 1;
  const bool is_crowded = blas_build() != BlasBuild::other && !has_room_for_buffers(most_callers);
  while ((is_crowded || blas_build() == BlasBuild::serial) && !turn_.try_lock_for(blas_poll)) check_interrupt();
  if (is_crowded && !has_room_for_buffers(1)) throw std::bad_alloc();
  if (omp_set_num_threads != nullptr) {  // OpenMP keeps a count for each calling thread
    saved_openmp_threads_ = omp_get_max_threads();
    omp_set_num_threads(1);
  }
  const std::lock_guard lock(state.mutex);
  if (state.callers++ > 0 || blas_build() != BlasBuild::own_threads) return;
  state.saved_threads = openblas_get_num_threads();
  openblas_set_num_threads(1);
}

BlasCall::~BlasCall() {
  if (saved_openmp_threads_ > 0) omp_set_num_threads(saved_openmp_threads_);
  BlasState& state = blas_state();
  const std::lock_guard lock(state.mutex);
  if (--state.callers == 0 && blas_build() == BlasBuild::own_threads) openblas_set_num_threads(state.saved_threads);
}

void run_abandonable(std::string_view task, std::function<void()> work) {
  BlasState& state = blas_state();
  // The call takes the function over, so that its data are freed when it ends.
  std::future<void> running = std::async(
      std::launch::async, [](const auto owned) { owned(); }, std::move(work));
  try {
    while (running.wait_for(blas_poll) != std::future_status::ready) report_progress(task, 0, 1);
  } catch (...) {
    const std::lock_guard lock(state.mutex);
    state.abandoned.push_back(std::move(running));
    throw;
  }
  running.get();
  report_progress(task, 1, 1);
}

}  // namespace rmtcert::detail
