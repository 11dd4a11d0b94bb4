// Progress on a terminal, and a clean stop on Ctrl-C.
#pragma once

namespace rmtcert::cli {

/// While it lives, SIGINT and SIGTERM interrupt the computation (a second one ends the process at once), a closed
/// pipe or a file-size limit is a failed write, and long tasks show progress if standard error is a terminal.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// Erases the progress line, before other output.
  static void clear_progress();
  /// The signal that interrupted the run, or 0.
  [[nodiscard]] static int signal_received();
};

}  // namespace rmtcert::cli
