// A user's own equations, as the commands read them.
#pragma once

#include "catalog/arguments.hpp"
#include "rmtcert/systems/system.hpp"

namespace rmtcert::catalog {

/// The option `system`, a path or the text itself, with the values that are assigned to its names.
[[nodiscard]] System read_system(Arguments& arguments);

}  // namespace rmtcert::catalog
