// Progress for work that is usually over at once, and is often a small part of a larger task.
#pragma once

#include <atomic>
#include <chrono>

#include "numeric/supervision.hpp"

namespace rmtcert::detail {

/// Reports only once it has lasted long enough to be noticed. Safe on several threads.
class SlowTask {
 public:
  /// `name` must outlive the task.
  SlowTask(std::string_view name, std::size_t total) : name_(name), total_(total) {}

  /// Both throw Interrupted if that was requested.
  void reach(std::size_t done) {
    check_interrupt();
    if (Clock::now() - start_ > patience) report_progress(name_, done, total_);
  }
  void advance() { reach(++done_); }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds patience{200};

  std::string_view name_;
  std::size_t total_;
  std::atomic<std::size_t> done_ = 0;
  Clock::time_point start_ = Clock::now();
};

}  // namespace rmtcert::detail
