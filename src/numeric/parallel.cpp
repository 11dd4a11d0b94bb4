#include "numeric/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <mutex>

#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  std::mutex mutex;
  std::atomic<std::size_t> first_failure = count;
  std::exception_ptr failure;
  const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
    const FloatingPointGuard guard;
    for (std::size_t index = range.begin(); index < range.end() && index < first_failure; ++index) {
      try {
        check_interrupt();
        body(index);
      } catch (...) {
        const std::lock_guard lock(mutex);
        if (index < first_failure) {
          first_failure = index;
          failure = std::current_exception();
        }
      }
    }
  };
  const tbb::blocked_range<std::size_t> all(0, count);
  if (count <= 1) {
    run(all);
  } else {
    // Isolation stops a waiting thread from taking an outer task, which might want a lock that it holds.
    tbb::this_task_arena::isolate([&] {
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::parallel_for(all, run, context);
    });
  }
  if (failure) std::rethrow_exception(failure);
}

std::shared_ptr<void> limit_threads(std::size_t count) {
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, count);
}

}  // namespace rmtcert::detail
