// Real ridge fits in double precision: the w that minimises |y - X w|^2 / n + gamma |w|^2. With the singular
// values s_j of X, and its left and right singular vectors u_j and v_j,
//
//     w = sum of v_j s_j (u_j . y) / (s_j^2 + n gamma),
//
// which at gamma = 0 is the least-squares solution of least norm.
#pragma once

#include <span>
#include <vector>

#include "sampling/matrix.hpp"

namespace rmtcert::sampling {

/// One sample in each row of `features`.
struct Dataset {
  Matrix features;
  std::vector<double> labels;

  [[nodiscard]] std::size_t size() const { return labels.size(); }
  [[nodiscard]] Dataset select(std::span<const std::size_t> indices) const;
  /// Subtracts the means of the features and of the labels.
  void centre();
};

/// A row of weights for each gamma, of either sign. Singular values at the level of rounding count as zeros.
[[nodiscard]] Matrix fit_ridge(const Dataset& training, std::span<const double> gammas);

/// (y - w . x)^2, with a row for each sample and a column for each row of weights.
[[nodiscard]] Matrix squared_errors(const Dataset& data, const Matrix& weights);

}  // namespace rmtcert::sampling
