// The study of a user's own equations, solved in double by damped iteration and by Newton's method.
#pragma once

#include "catalog/arguments.hpp"
#include "study/study.hpp"

namespace rmtcert::verify {

/// Reads the options `system` and `set`. A case is one solution at one setting. The methods take doubles, so every
/// number that is set is first rounded to its nearest. Throws InputError if there is no solution to study.
[[nodiscard]] study::Plan system_plan(catalog::Arguments& arguments);

}  // namespace rmtcert::verify
