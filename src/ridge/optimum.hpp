// The least generalisation error over gamma in [0, inf], or over negative ridges too, and where it is reached.
#pragma once

#include "ridge/model.hpp"

namespace rmtcert::detail {

/// The coordinate is n, and the fields are gamma, kappa and error.
[[nodiscard]] Quantity optimal_quantity(const RidgeModelPointer& model, bool allows_negative);

/// The optimum at this n, to mark on a plot of the error against the ridge; nothing unless it is certified.
[[nodiscard]] std::vector<Landmark> optimum_landmarks(const RidgeModelPointer& model, const Rational& n,
                                                      RidgeCoordinate coordinate);

}  // namespace rmtcert::detail
