// The library's solver templates as methods under test, in every scalar type.
#pragma once

#include <vector>

#include "verify/plan.hpp"

namespace rmtcert::verify {

[[nodiscard]] std::vector<Method> own_dyson_solvers();
[[nodiscard]] std::vector<Method> own_quartic_solvers();
[[nodiscard]] std::vector<Method> own_kappa_solvers();

}  // namespace rmtcert::verify
