// Correctly rounded kappa, df1 and df2 without a sort or a pass in Arb: a search in double, then one pass in
// double-double whose error is bounded in docs/proofs/kappa.md, then the two tangents of kappa_bounds.hpp.
#pragma once

#include <array>

#include "population/kappa_quantity.hpp"

namespace rmtcert::detail {

/// The three fields, each NaN where it is not proved. It serves lists of doubles from 0 to 2^300 without
/// multiplicities. The caller holds a FloatingPointGuard.
[[nodiscard]] std::array<double, 3> filter_kappa(const Spectrum& spectrum, double n, double ridge,
                                                 RidgeCoordinate coordinate);

}  // namespace rmtcert::detail
