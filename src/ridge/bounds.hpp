// Bounds on kappa and the error over a box of n and the ridge. They come from its corners, so they hold across the
// interpolation threshold and up to the least ridge, where no ball is finite. See docs/proofs/verdicts.md.
#pragma once

#include "ridge/model.hpp"

namespace rmtcert::detail {

/// Adds the bounds and the threshold to the model's `kappa` or `error`.
[[nodiscard]] Quantity with_ridge_bounds(const Quantity& quantity, const RidgeModelPointer& model,
                                         RidgeCoordinate coordinate);

}  // namespace rmtcert::detail
