// The label terms of a dense covariance, in the coordinates of a Frame. With A = C + kappa >= a > |F|,
//
//     |v^T (A + F)^-k v - v^T A^-k v|  <=  k |F| a^2 / (a - |F|)^(k + 1)  v^T A^-2 v,
//
// so that a point costs one pass over the eigenvalues. See docs/proofs/dense.md.
#pragma once

#include "population/dense/equation.hpp"
#include "ridge/model.hpp"

namespace rmtcert::detail {

class DenseModes {
 public:
  /// The three must outlive it, and the frame must not have failed.
  DenseModes(const DenseCovariance& covariance, const DenseEquation& equation, const Target& target);

  /// As ErrorCurve::signal.
  [[nodiscard]] Enclosure signal(const Ball& kappa) const;
  /// The T_k are left zero unless they are asked for.
  [[nodiscard]] LabelTerms terms(const Ball& kappa, bool with_derivatives) const;

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] const std::vector<Ball>& weights() const { return weights_; }
  [[nodiscard]] const Ball& null_weight() const { return null_weight_; }

 private:
  /// The rank that Omega gains when E[x y] and the label's variance, less the noise, border it: 0 if that variance is
  /// all explained, and 2 if E[x y] is outside the range. Nothing if it is unknown, or Omega was changed.
  [[nodiscard]] std::optional<std::size_t> border_rank() const;
  [[nodiscard]] Ball find_null_weight(const std::vector<Ball>& given, const std::vector<Ball>& coordinates) const;

  const DenseCovariance& covariance_;
  const DenseEquation& equation_;
  const Target& target_;
  std::vector<Ball> weights_;        ///< the squared coordinates of the target's vector
  std::vector<Ball> cross_weights_;  ///< those of E[x y]
  Ball null_weight_;                 ///< the squared norm of E[x y] outside the kept coordinates
  Memo<std::optional<std::size_t>> border_rank_;
};

}  // namespace rmtcert::detail
