// Products of large matrices of real balls, at the speed of BLAS.
#pragma once

#include "numeric/ball_matrix.hpp"

namespace rmtcert::detail {

/// Whether the caller knows the exact product to be symmetric. Then one triangle is computed, and copied.
enum class Symmetry { unknown, known };

/// Proves:  entry (i, j) holds the inner product of row i of `a` and row j of `b`. Beside what the operands' radii
///          cause, its radius is about 2^-bits times the length of the rows and their largest entries.
/// Theorem: products of slices (docs/proofs/dense.md).
[[nodiscard]] BallMatrix inner_products(const BallMatrix& a, const BallMatrix& b, int bits,
                                        Symmetry symmetry = Symmetry::unknown);

/// The most bits w for which sums of `length` products of integers up to 2^w are exact in binary64.
[[nodiscard]] int exact_width(std::size_t length);

}  // namespace rmtcert::detail
