// How a front end watches and stops long computations.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <string_view>

namespace rmtcert::detail {

class Interrupted : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "interrupted"; }
};

/// Safe in a signal handler. While the request stands, every computation ends at its next check.
void request_interrupt(bool requested = true) noexcept;
/// Throws Interrupted if that was requested. Call it in every loop that can run for long.
void check_interrupt();

using ProgressHandler = std::function<void(std::string_view task, std::size_t done, std::size_t total)>;
/// The handler is called by one thread at a time.
void set_progress_handler(ProgressHandler handler);
/// Tells the handler, if there is one, and calls check_interrupt. `done == total` ends the task.
void report_progress(std::string_view task, std::size_t done, std::size_t total);

}  // namespace rmtcert::detail
