#include "cli/command.hpp"

namespace rmtcert::cli {

std::vector<Command> linearize_commands() { return {}; }

}  // namespace rmtcert::cli
