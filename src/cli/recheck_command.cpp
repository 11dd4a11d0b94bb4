#include "cli/command.hpp"

namespace rmtcert::cli {

std::vector<Command> recheck_commands() { return {}; }

}  // namespace rmtcert::cli
