#include "cli/check_command.hpp"

namespace rmtcert::cli {

catalog::Options check_options() { return {}; }

Exit run_check(const catalog::Entry&, catalog::Arguments&, const Destination&) { return Exit::bad_input; }

}  // namespace rmtcert::cli
