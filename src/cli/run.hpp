#pragma once

namespace rmtcert::cli {

/// A signal's number is added to this, as a shell does.
constexpr int signal_exit = 128;

/// The whole command line. Returns the exit code.
[[nodiscard]] int run(int argc, const char* const* argv);

}  // namespace rmtcert::cli
