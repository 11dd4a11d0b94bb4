// Products of large matrices of complex balls whose entries need few digits, at the speed of BLAS.
#pragma once

#include "numeric/ball_matrix.hpp"

namespace rmtcert::detail {

/// Proves:  the result holds a b, with about 50 bits of |a| |b| in each entry, so that scaling costs it nothing. There
///          is none if an entry is not finite, or is too large for products of doubles.
/// Theorem: a sum of m products of doubles, in any order and any rounding mode, errs by at most (m + 2) 2^-52 times the
///          sum of their magnitudes, for m up to a million and but for underflow.
[[nodiscard]] std::optional<ComplexBallMatrix> rough_product(const ComplexBallMatrix& a, const ComplexBallMatrix& b);

}  // namespace rmtcert::detail
