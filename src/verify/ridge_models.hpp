// Ridge regression under test: kappa, and the generalisation error from a spectrum and from a dense matrix.
#pragma once

#include <vector>

#include "verify/model.hpp"

namespace rmtcert::verify {

[[nodiscard]] std::vector<Model> standard_ridge_models();

}  // namespace rmtcert::verify
