#pragma once

namespace rmtcert::cli {

/// The whole command line. Returns the exit code.
[[nodiscard]] int run(int argc, const char* const* argv);

}  // namespace rmtcert::cli
