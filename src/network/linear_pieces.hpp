// The moments of a piecewise-linear activation, for the many neurons of a layer. It is the line that it follows at the
// input's mean, plus ramps and steps that face away from the mean, so that a small residual is no difference of large
// terms. See docs/proofs/networks.md.
#pragma once

#include "activation/model.hpp"
#include "activation/moments.hpp"
#include "numeric/fast/value.hpp"

namespace rmtcert::detail::network {

/// bend max(x - point, 0) + jump [x > point]
template <class Number>
struct Kink {
  Number point;
  Number bend;
  Number jump;
};

/// Those of a piecewise-linear function, in ascending order.
[[nodiscard]] std::vector<Kink<Ball>> kinks_of(const activation::Structure& structure, int bits);

class LinearPieces {
 public:
  /// The model must be piecewise linear, and outlive it. With `is_fast`, the fast arithmetic is tried first.
  LinearPieces(const ActivationModel& model, int bits, bool is_fast);

  /// As enclose_moments.
  [[nodiscard]] activation::Moments moments(const activation::Gaussian& z) const;

 private:
  template <class Number>
  struct Shape {
    std::vector<Kink<Number>> kinks;
    /// Of the line before each kink, and after the last.
    std::vector<Number> intercepts;
    std::vector<Number> slopes;
  };

  const ActivationModel& model_;
  int bits_;
  Shape<Ball> precise_;
  std::optional<Shape<fast::FastBall<double>>> fast_;
  Ball odd_slope_;  ///< of the odd part, near zero
};

}  // namespace rmtcert::detail::network
