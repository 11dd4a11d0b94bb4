#include "numeric/supervision.hpp"

#include <atomic>
#include <mutex>

namespace rmtcert::detail {
namespace {

std::atomic<bool> interrupt_requested = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets it");

std::mutex progress_mutex;
ProgressHandler progress_handler;

}  // namespace

void request_interrupt(bool requested) noexcept { interrupt_requested = requested; }

void check_interrupt() {
  if (interrupt_requested.load(std::memory_order_relaxed)) throw Interrupted();
}

void set_progress_handler(ProgressHandler handler) {
  const std::lock_guard lock(progress_mutex);
  progress_handler = std::move(handler);
}

void report_progress(std::string_view task, std::size_t done, std::size_t total) {
  check_interrupt();
  const std::lock_guard lock(progress_mutex);
  if (progress_handler) progress_handler(task, done, total);
}

}  // namespace rmtcert::detail
