// The least generalisation error over gamma in [0, inf], and where it is reached.
#pragma once

#include "ridge/model.hpp"

namespace rmtcert::detail {

/// The coordinate is n, and the fields are gamma, kappa and error.
[[nodiscard]] Quantity optimal_quantity(const ModelPointer& model);

}  // namespace rmtcert::detail
