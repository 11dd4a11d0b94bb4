// sqrt, log and atan2 of fast balls. Each reduces its argument and sums a series in ball arithmetic, so that only the
// truncation needs a proof of its own. Outside the domain, or on a branch cut, the result claims nothing.
#pragma once

#include <cstdint>

#include "numeric/fast/planar.hpp"
#include "numeric/fast/value.hpp"

namespace rmtcert::detail::fast {

/// Enclosures from Arb.
struct Constants {
  /// With this many nodes the series below needs five terms.
  static constexpr int nodes = 256;

  FastValue pi, inverse_pi, log_two, third;
};
[[nodiscard]] const Constants& constants();
// Each table costs about a millisecond at its first use. Entry k, for k from 0 to Constants::nodes, is:
[[nodiscard]] const FastValue* log_table();   ///< log(1 + k / nodes)
[[nodiscard]] const FastValue* atan_table();  ///< atan(k / nodes)

/// (9)
template <class V>
FastBall<V> sqrt(const FastBall<V>& x) {
  const V root = sqrt(x.high + x.low);
  const RoughBall<V> half_inverse = inverse(RoughBall<V>(root + root));
  const RoughBall<V> step = rough(x - FastBall<V>(root) * FastBall<V>(root)) * half_inverse;
  const V remainder = magnitude(RoughBall<V>(4.0) * step * step * half_inverse);
  return only_if(is_positive(x), FastBall<V>(root, step.mid, bound(step.radius + remainder)));
}

/// (10) s (1 + q / 3 + q^2 / 5 + ...), which is atanh s at q = s^2, and atan s at q = -s^2.
template <class V>
RMTCERT_INLINE FastBall<V> odd_series(const FastBall<V>& s, const FastBall<V>& q, const Constants& known) {
  const auto reciprocal = [](double k) { return RoughBall<V>(1 / k, unit_roundoff / 4); };  // of k >= 4
  const RoughBall<V> small = rough(q);
  const V size = magnitude(small);
  const RoughBall<V> last(1.0 / 9, bound(size / 4.0 + unit_roundoff));
  const RoughBall<V> tail = small * (reciprocal(5) + small * (reciprocal(7) + small * last));
  return only_if(size < 0.5, s + s * q * (broadcast<V>(known.third) + FastBall<V>(tail)));
}

/// The k from 0 to Constants::nodes that is nearest to that many times x; 0 for NaN. Any k would be sound.
template <class V>
RMTCERT_INLINE V nearest_node(V x) {
  constexpr double integer_shift = 0x1.8p52;  // adding it rounds to an integer
  const V k = (x * static_cast<double>(Constants::nodes) + integer_shift) - integer_shift;
  return blend(k > 0.0 && k < Constants::nodes + 1.0, k, V(0.0));
}

template <class V>
RMTCERT_INLINE FastBall<V> look_up(const FastValue* table, V k) {
  return gather<V>([&](std::size_t i) -> const FastValue& { return table[static_cast<int>(lane(k, i))]; });
}

/// (11) log x = e log 2 + log c + 2 atanh((x - 2^e c) / (x + 2^e c)).
template <class V>
[[gnu::noinline]] FastBall<V> log(const FastBall<V>& x) {
  constexpr int fraction_bits = 52;
  constexpr int bias = 1023;
  const Constants& known = constants();
  const V middle = x.high + x.low;
  const auto biased = [&](std::size_t i) {
    return __builtin_bit_cast(std::uint64_t, lane(middle, i)) >> fraction_bits;
  };
  const V exponent =
      generate<V>([&](std::size_t i) { return static_cast<double>(static_cast<int>(biased(i)) - bias); });
  const V power = generate<V>([&](std::size_t i) { return __builtin_bit_cast(double, biased(i) << fraction_bits); });
  const V k = nearest_node(middle / power - 1.0);
  const FastBall<V> node(power * (1.0 + k * (1.0 / Constants::nodes)));
  const FastBall<V> s = (x - node) / (x + node);
  const FastBall<V> half = odd_series(s, s * s, known);
  const FastBall<V> result =
      FastBall<V>(exponent) * broadcast<V>(known.log_two) + look_up(log_table(), k) + (half + half);
  return only_if(is_positive(x) && power > 0.0, result);
}

/// (12) The principal argument of x + iy, by reflections into the first octant and a rotation by atan c.
template <class V>
[[gnu::noinline]] FastBall<V> atan2(const FastBall<V>& y, const FastBall<V>& x) {
  const Constants& known = constants();
  const Mask<V> is_left = x.high + x.low < 0.0;
  const Mask<V> is_below = y.high + y.low < 0.0;
  const FastBall<V> across = select(is_left, -x, x);
  const FastBall<V> up = select(is_below, -y, y);
  const Mask<V> is_steep = up.high + up.low > across.high + across.low;
  const FastBall<V> large = select(is_steep, up, across);
  const FastBall<V> small = select(is_steep, across, up);

  const V k = nearest_node((small.high + small.low) / (large.high + large.low));
  const FastBall<V> node(k * (1.0 / Constants::nodes));
  const FastBall<V> along = large + node * small;
  const FastBall<V> s = (small - node * large) / along;
  FastBall<V> angle = look_up(atan_table(), k) + odd_series(s, -(s * s), known);

  const FastBall<V> pi = broadcast<V>(known.pi);
  angle = select(is_steep, FastBall<V>(0.5) * pi - angle, angle);
  angle = select(is_left, pi - angle, angle);
  return only_if(is_positive(along) && (!is_left || is_positive(up)), select(is_below, -angle, angle));
}

template <class V>
RMTCERT_INLINE FastBall<V> arg(const Planar<FastBall<V>>& z) {
  return atan2(z.im, z.re);
}

}  // namespace rmtcert::detail::fast
