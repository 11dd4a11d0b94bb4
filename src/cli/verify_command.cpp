#include "cli/command.hpp"

namespace rmtcert::cli {

std::vector<Command> verify_commands() { return {}; }

}  // namespace rmtcert::cli
