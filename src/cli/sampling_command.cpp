#include "cli/command.hpp"

namespace rmtcert::cli {

std::vector<Command> sampling_commands() { return {}; }

}  // namespace rmtcert::cli
