// Progress on a terminal, and a clean stop on Ctrl-C.
#pragma once

namespace rmtcert::cli {

/// While it lives, SIGINT, SIGTERM and SIGHUP interrupt the computation (a second one ends the process at once), a
/// closed pipe or a file-size limit is a failed write, and long tasks show progress if standard error is a terminal.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// The signal that interrupted the run, or 0.
  [[nodiscard]] static int signal_received();
};

}  // namespace rmtcert::cli
