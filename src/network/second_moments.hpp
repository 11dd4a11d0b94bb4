// The steps that a layer applies to a matrix M of second moments.
#pragma once

#include <optional>
#include <vector>

#include "numeric/sliced_product.hpp"

namespace rmtcert::detail::network {

/// Absent for the identity, which may be far wider than any layer.
using SecondMoments = std::optional<BallMatrix>;

/// The symmetric part of the covariance, if one is given.
[[nodiscard]] SecondMoments input_moments(const std::optional<Array>& covariance, int bits);

/// The sum of C_ij M_ij.
[[nodiscard]] Ball pair_with(const SecondMoments& moments, const Array& c, int bits);

/// left M right^T. A null factor is the identity, which neither may be while M is. The same factor twice says that M is
/// symmetric.
[[nodiscard]] BallMatrix transformed(const SecondMoments& moments, const BallMatrix* left, const BallMatrix* right,
                                     int bits);

/// M <- diag(rows) M diag(columns) + diag(diagonal). An empty factor is all ones, and an empty diagonal all zeros. The
/// same factor twice says that M is symmetric, and makes its enclosure so.
void scale_and_shift(BallMatrix& moments, const std::vector<Ball>& rows, const std::vector<Ball>& columns,
                     const std::vector<Ball>& diagonal);

}  // namespace rmtcert::detail::network
