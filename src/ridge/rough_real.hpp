// One rough ball with the interface of Ball, so that the tests of stretch.hpp run on both. A result holds the exact
// result for every choice of points in the operands.
#pragma once

#include <algorithm>

#include "numeric/fast/rough_ball.hpp"
#include "rmtcert/numeric/truth.hpp"

namespace rmtcert::detail {

class RoughReal {
 public:
  using Rough = fast::RoughBall<double>;

  RoughReal(int integer = 0) : ball_(integer) {}
  explicit RoughReal(const Rough& ball) : ball_(ball) {}
  RoughReal(double) = delete;
  [[nodiscard]] static RoughReal indeterminate() { return RoughReal(Rough(0, fast::not_a_number)); }

  [[nodiscard]] const Rough& ball() const { return ball_; }
  [[nodiscard]] bool is_finite() const { return std::isfinite(ball_.mid + ball_.radius); }
  [[nodiscard]] bool is_positive() const { return ball_.mid > ball_.radius; }
  [[nodiscard]] bool is_negative() const { return -ball_.mid > ball_.radius; }

  friend RoughReal operator+(const RoughReal& a, const RoughReal& b) { return RoughReal(a.ball_ + b.ball_); }
  friend RoughReal operator-(const RoughReal& a, const RoughReal& b) { return RoughReal(a.ball_ - b.ball_); }
  friend RoughReal operator*(const RoughReal& a, const RoughReal& b) { return RoughReal(a.ball_ * b.ball_); }
  friend RoughReal operator/(const RoughReal& a, const RoughReal& b) { return RoughReal(a.ball_ / b.ball_); }

  /// Never `no`.
  friend Truth is_less(const RoughReal& a, const RoughReal& b) { return a.is_below(b) ? Truth::yes : Truth::unknown; }
  friend RoughReal abs(const RoughReal& a) { return RoughReal(Rough(std::abs(a.ball_.mid), a.ball_.radius)); }
  friend RoughReal lower_end(const RoughReal& a) { return RoughReal(Rough(a.ball_.mid) - Rough(a.ball_.radius)); }
  friend RoughReal upper_end(const RoughReal& a) { return RoughReal(Rough(a.ball_.mid) + Rough(a.ball_.radius)); }
  friend RoughReal min(const RoughReal& a, const RoughReal& b) {
    return a.is_below(b) ? a : b.is_below(a) ? b : around(std::min(a.ball_.mid, b.ball_.mid), a, b);
  }
  friend RoughReal max(const RoughReal& a, const RoughReal& b) {
    return a.is_below(b) ? b : b.is_below(a) ? a : around(std::max(a.ball_.mid, b.ball_.mid), a, b);
  }

 private:
  /// Rounding is monotone, so a strict order between rounded numbers holds between the exact ones.
  [[nodiscard]] bool is_below(const RoughReal& b) const {
    return ball_.mid + ball_.radius < b.ball_.mid - b.ball_.radius;
  }
  /// The least or the greatest of two numbers moves no further than one of them does.
  [[nodiscard]] static RoughReal around(double mid, const RoughReal& a, const RoughReal& b) {
    return RoughReal(Rough(mid, a.ball_.radius + b.ball_.radius));
  }

  Rough ball_;
};

}  // namespace rmtcert::detail
