// Bounds on norms that are summed in double.
#pragma once

#include <limits>

#include "numeric/ball_bounds.hpp"

namespace rmtcert::detail {

/// Bounds (1 + 2^-52)^count - 1, the relative error of `count` roundings in any mode, for count < 2^40.
inline Ball roundings(std::size_t count) {
  return ldexp(Ball(count) * Ball(1025), -(std::numeric_limits<double>::digits - 1) - 10);
}

/// Far more than all the underflows of a computation on matrices with entries near 1 can add to a norm.
inline Ball underflows() { return ldexp(Ball(1), -400); }

/// Bounds the Euclidean norm of the numbers added. It is not finite if one of them is not.
class NormBound {
 public:
  void add(double x) {
    sum_ += x * x;
    ++count_;
  }
  void add(const NormBound& other) {
    sum_ += other.sum_;
    count_ += other.count_ + 1;
  }
  [[nodiscard]] Ball bound() const {
    const Ball sum = Ball::from_double(sum_, Ball::default_bits);
    return magnitude_bound(sqrt(sum / (1 - roundings(count_ + 1))) + underflows());
  }

 private:
  double sum_ = 0;
  std::size_t count_ = 0;
};

}  // namespace rmtcert::detail
