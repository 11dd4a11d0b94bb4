// Second moments of samples: for columns a and b of m rows, a^T b / m, less the product of their means if they are
// centred. Nothing is rounded before the moment is enclosed.
#pragma once

#include "rmtcert/population/dense.hpp"

namespace rmtcert::detail {

/// The moment of each column of `features` with the one column of `labels`. It is exact unless the numbers are very
/// long.
[[nodiscard]] RealMatrix label_moments(const Array& features, const Array& labels, Centring centring);

}  // namespace rmtcert::detail
