#include "numeric/lapack.hpp"

#include <mutex>

// Null with any other BLAS.
extern "C" {
[[gnu::weak]] int openblas_get_num_threads();
[[gnu::weak]] void openblas_set_num_threads(int);
}

namespace rmtcert::detail {
namespace {

struct ThreadState {
  std::mutex mutex;
  int holders = 0;
  int saved_count = 1;
};

ThreadState& thread_state() {
  static ThreadState state;
  return state;
}

bool is_openblas() { return openblas_get_num_threads != nullptr && openblas_set_num_threads != nullptr; }

}  // namespace

SerialBlas::SerialBlas() {
  ThreadState& state = thread_state();
  const std::lock_guard lock(state.mutex);
  if (state.holders++ > 0 || !is_openblas()) return;
  state.saved_count = openblas_get_num_threads();
  openblas_set_num_threads(1);
}

SerialBlas::~SerialBlas() {
  ThreadState& state = thread_state();
  const std::lock_guard lock(state.mutex);
  if (--state.holders == 0 && is_openblas()) openblas_set_num_threads(state.saved_count);
}

}  // namespace rmtcert::detail
