// X^T Y for tall matrices of doubles, at the speed of BLAS. Each column is scaled below 1 and cut into c slices of w
// bits and a remainder, X = S + R and Y = T + Q, so that
//
//     X^T Y = (the products of the slices, which are exact) + (X - R/2)^T Q + R^T (Y - Q/2).
//
// The last two are below 2^(-c w), so their rounding errors are small. The slices end where the doubles do.
#pragma once

#include <optional>

#include "numeric/ball_matrix.hpp"

namespace rmtcert::detail {

/// Some columns of a matrix of samples.
struct Columns {
  Array samples;
  std::vector<std::size_t> indices;
};

/// Proves:  entry (i, j) holds the sum over the samples of column i of `a` times column j of `b`, where each has gained
///          a last column of ones. Its radius is about 2^-bits times the count and the two columns' largest entries.
/// Theorem: products of samples (docs/proofs/dense.md).
/// Returns nothing unless the entries are doubles, of a range that cannot underflow.
[[nodiscard]] std::optional<BallMatrix> sample_products(const Columns& a, const Columns& b, int bits);

}  // namespace rmtcert::detail
