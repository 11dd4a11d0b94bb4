// The fast rigorous scalar: the points within `radius` of high + low, good to about 100 bits. It has the contract of
// RoughBall. The low part need not be small beside the high one, since every rounding is charged to the radius by the
// size of its own result. The numbered bounds are proved in docs/proofs/fast-arithmetic.md.
#pragma once

#include "numeric/double_double.hpp"
#include "numeric/fast/rough_ball.hpp"

namespace rmtcert::detail::fast {

template <class V>
struct FastBall {
  V high;
  V low;
  V radius;

  FastBall() = default;
  RMTCERT_INLINE explicit FastBall(V leading, V trailing = 0.0, V within = 0.0)
      : high(leading), low(trailing), radius(within) {}
  RMTCERT_INLINE explicit FastBall(const RoughBall<V>& a) : FastBall(a.mid, 0.0, a.radius) {}

  RMTCERT_INLINE friend FastBall operator-(const FastBall& a) { return FastBall(-a.high, -a.low, a.radius); }
  RMTCERT_INLINE friend FastBall operator+(const FastBall& a, const FastBall& b) {  // (5)
    const Compensated<V> sum = two_sum(a.high, b.high);
    const V lows = a.low + b.low;
    const V rest = lows + sum.low;
    return FastBall(sum.high, rest, with_rounding(a.radius + b.radius, abs(lows) + abs(rest)));
  }
  RMTCERT_INLINE friend FastBall operator-(const FastBall& a, const FastBall& b) { return a + -b; }
  RMTCERT_INLINE friend FastBall operator*(const FastBall& a, const FastBall& b) {  // (6)
    const Compensated<V> product = two_product(a.high, b.high);
    const V whole_a = a.high + a.low;
    const V part = fma(whole_a, b.low, product.low);
    const V rest = fma(a.low, b.high, part);
    const V spread = fma(a.radius, abs(b.high + b.low) + b.radius, abs(whole_a) * b.radius);
    return FastBall(product.high, rest, with_rounding(spread, fma(abs(whole_a), abs(b.low), abs(part) + abs(rest))));
  }
  RMTCERT_INLINE friend FastBall operator/(const FastBall& a, const FastBall& b) { return a * inverse(b); }
  RMTCERT_INLINE friend FastBall inverse(const FastBall& a) {  // (7)
    const V q = 1.0 / (a.high + a.low);
    const FastBall b = normalized(a);
    const V part = fma(-q, b.high, V(1.0));
    const V defect = fma(-q, b.low, part);
    const V doubt = with_rounding(abs(q) * b.radius, abs(part) + abs(defect));
    const V most = abs(defect) + doubt;
    const V rest = q * defect;
    return only_if(most < 0.25, FastBall(q, rest, with_rounding(abs(q) * fma(most + most, most, doubt), abs(rest))));
  }

  /// The same set, with the low part under half an ulp of the high one.
  RMTCERT_INLINE friend FastBall normalized(const FastBall& a) {
    const Compensated<V> sum = two_sum(a.high, a.low);
    return FastBall(sum.high, sum.low, a.radius);
  }
  RMTCERT_INLINE friend RoughBall<V> rough(const FastBall& a) {
    return RoughBall<V>(a.high, a.radius) + RoughBall<V>(a.low);
  }
  RMTCERT_INLINE friend FastBall only_if(Mask<V> condition, const FastBall& a) {
    return FastBall(a.high, a.low, blend(condition, a.radius, V(not_a_number)));
  }
  RMTCERT_INLINE friend Mask<V> is_positive(const FastBall& a) { return is_positive(rough(a)); }
  RMTCERT_INLINE friend Mask<V> is_negative(const FastBall& a) { return is_negative(rough(a)); }

  template <class F>
  RMTCERT_INLINE friend FastBall componentwise(F f, const FastBall& a, const FastBall& b) {
    return FastBall(f(a.high, b.high), f(a.low, b.low), f(a.radius, b.radius));
  }
};

/// (8) The double to which every point of the ball rounds, or NaN. Zero is given only for an exact zero.
template <class V>
RMTCERT_INLINE V rounded(const FastBall<V>& a) {
  const FastBall<V> b = normalized(a);
  // This is `with_rounding` without fma, which code for any processor would have to call.
  const V reach = blend(b.radius == 0.0, V(0.0), (b.radius + abs(b.low) * 0x1p-52) * (1 + 0x1p-48) + 0x1p-500);
  const Mask<V> is_settled = b.high + (b.low + reach) == b.high && b.high + (b.low - reach) == b.high;
  return blend(is_settled, b.high + 0.0, V(not_a_number));
}

}  // namespace rmtcert::detail::fast
