// A ball with one double for its midpoint: enough for a derivative or a sign. A result holds the exact result for
// every choice of points in the operands. A radius that is NaN or infinite claims nothing, passes to every result, and
// fails every test. The numbered bounds are proved in docs/proofs/fast-arithmetic.md.
#pragma once

#include "numeric/fast/lanes.hpp"

namespace rmtcert::detail::fast {

/// u: a rounding errs by at most this much of its result, unless it underflows.
inline constexpr double unit_roundoff = 0x1p-53;

/// (1) At least the exact value of a radius that took at most 16 roundings, and 2^-501 more, which covers every
/// underflow. The floor is high so that a product of two radii is no subnormal, on which processors are slow.
template <class V>
RMTCERT_INLINE V bound(V radius) {
  return fma(radius, V(1 + 0x1p-48), V(0x1p-500));
}

/// A radius, with the errors of the roundings whose results add up to `rounded` in magnitude.
template <class V>
RMTCERT_INLINE V with_rounding(V radius, V rounded) {
  return bound(fma(V(unit_roundoff), rounded, radius));
}

template <class V>
struct RoughBall {
  V mid;
  V radius;

  RoughBall() = default;
  RMTCERT_INLINE explicit RoughBall(V middle, V within = 0.0) : mid(middle), radius(within) {}

  RMTCERT_INLINE friend RoughBall operator-(const RoughBall& a) { return RoughBall(-a.mid, a.radius); }
  RMTCERT_INLINE friend RoughBall operator+(const RoughBall& a, const RoughBall& b) {  // (2)
    const V sum = a.mid + b.mid;
    return RoughBall(sum, with_rounding(a.radius + b.radius, abs(sum)));
  }
  RMTCERT_INLINE friend RoughBall operator-(const RoughBall& a, const RoughBall& b) { return a + -b; }
  RMTCERT_INLINE friend RoughBall operator*(const RoughBall& a, const RoughBall& b) {  // (3)
    const V product = a.mid * b.mid;
    const V spread = fma(a.radius, abs(b.mid) + b.radius, abs(a.mid) * b.radius);
    return RoughBall(product, with_rounding(spread, abs(product)));
  }
  RMTCERT_INLINE friend RoughBall operator/(const RoughBall& a, const RoughBall& b) { return a * inverse(b); }
  RMTCERT_INLINE friend RoughBall inverse(const RoughBall& a) {  // (4)
    const V q = 1.0 / a.mid;
    const V defect = bound(fma(abs(q), a.radius, abs(fma(-q, a.mid, V(1.0)))));
    return only_if(defect < 0.5, RoughBall(q, bound(abs(q) * fma(defect + defect, defect, defect))));
  }

  /// The ball where the condition holds, and no claim elsewhere.
  RMTCERT_INLINE friend RoughBall only_if(Mask<V> condition, const RoughBall& a) {
    return RoughBall(a.mid, blend(condition, a.radius, V(not_a_number)));
  }
  /// At least the largest magnitude in the ball.
  RMTCERT_INLINE friend V magnitude(const RoughBall& a) { return bound(abs(a.mid) + a.radius); }
  // True only where it is proved.
  RMTCERT_INLINE friend Mask<V> is_positive(const RoughBall& a) { return a.mid > a.radius; }
  RMTCERT_INLINE friend Mask<V> is_negative(const RoughBall& a) { return -a.mid > a.radius; }

  template <class F>
  RMTCERT_INLINE friend RoughBall componentwise(F f, const RoughBall& a, const RoughBall& b) {
    return RoughBall(f(a.mid, b.mid), f(a.radius, b.radius));
  }
};

}  // namespace rmtcert::detail::fast
