// `--check FILE` and `--probes`, on any entry of the catalog.
#pragma once

#include "app/command.hpp"

namespace rmtcert::app {

[[nodiscard]] catalog::Options check_options();
[[nodiscard]] Exit run_check(const catalog::Entry& entry, catalog::Arguments& arguments,
                             const Destination& destination);
[[nodiscard]] Exit run_probes(const catalog::Entry& entry, catalog::Arguments& arguments,
                              const Destination& destination);

}  // namespace rmtcert::app
