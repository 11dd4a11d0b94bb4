#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>

#include "numeric/supervision.hpp"

namespace rmtcert::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> received = 0;
std::atomic<bool> is_shown = false;

void clear_progress() {
  if (is_shown.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

void on_signal(int signal) {
  received = signal;
  detail::request_interrupt();
}

}  // namespace

Terminal::Terminal() {
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // unless under nohup
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);

  if (isatty(STDERR_FILENO) == 0) return;
  const auto first = Clock::now() + std::chrono::milliseconds(300);
  detail::set_progress_handler([next = first](std::string_view task, std::size_t done, std::size_t total) mutable {
    if (done >= total) return clear_progress();
    if (Clock::now() < next) return;
    next = Clock::now() + std::chrono::milliseconds(100);
    is_shown = true;
    std::fputs(fmt::format("\r\x1b[K{}: {} of {} ({}%)", task, done, total, 100 * done / total).c_str(), stderr);
  });
}

Terminal::~Terminal() {
  detail::set_progress_handler({});
  clear_progress();
}

int Terminal::signal_received() { return received; }

}  // namespace rmtcert::cli
