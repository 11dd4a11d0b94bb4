// One fast ball in memory: what filters take and give.
#pragma once

#include <cstddef>

#include "numeric/fast/fast_ball.hpp"

namespace rmtcert {
class Ball;
class Rational;
class Real;
}  // namespace rmtcert

namespace rmtcert::detail {

/// The number is within `radius` of high + low. By default nothing is claimed.
struct FastValue {
  double high = 0;
  double low = 0;
  double radius = fast::not_a_number;
  /// The number is a rational that ball arithmetic would give exactly.
  bool is_rational = false;

  [[nodiscard]] static FastValue exactly(double x) { return {x, 0, 0}; }
  [[nodiscard]] static FastValue of(const fast::FastBall<double>& x) { return {x.high, x.low, x.radius}; }
  [[nodiscard]] static FastValue of(const Ball& x);
  [[nodiscard]] static FastValue of(const Rational& x);
  [[nodiscard]] static FastValue of(const Real& x);

  [[nodiscard]] bool is_finite() const { return std::isfinite(high + low + radius); }
  /// A filter may prove this of a quantity's only field. Its `at` must then give every infinite value the same note.
  [[nodiscard]] bool rounds_to_infinity() const { return std::isinf(high) && radius == 0; }
  [[nodiscard]] RMTCERT_INLINE bool is_zero() const { return high == 0 && low == 0 && radius == 0; }
  [[nodiscard]] fast::FastBall<double> ball() const { return fast::FastBall<double>(high, low, radius); }
  [[nodiscard]] Ball to_ball() const;
  /// The double to which the number is proved to round, or NaN.
  [[nodiscard]] double rounded() const { return fast::rounded(ball()); }

  bool operator==(const FastValue&) const = default;
};

/// Enough for a Ball to fill a FastValue.
inline constexpr int fast_value_bits = 128;

namespace fast {

template <class V>
RMTCERT_INLINE FastBall<V> broadcast(const FastValue& x) {
  return FastBall<V>(x.high, x.low, x.radius);
}

/// The ball whose lane i is `at(i)`.
template <class V, class F>
RMTCERT_INLINE FastBall<V> gather(F at) {
  return FastBall<V>(generate<V>([&](std::size_t i) { return at(i).high; }),
                     generate<V>([&](std::size_t i) { return at(i).low; }),
                     generate<V>([&](std::size_t i) { return at(i).radius; }));
}

/// Consecutive rows of a table, one to a lane. Spare lanes repeat the last row.
template <class V>
struct Rows {
  std::size_t first;
  std::size_t count;

  [[nodiscard]] RMTCERT_INLINE std::size_t operator[](std::size_t i) const {
    return first + (i < count ? i : count - 1);
  }

  /// From a column whose rows are `stride` apart.
  [[nodiscard]] RMTCERT_INLINE FastBall<V> load(const FastValue* column, std::size_t stride = 1) const {
    return gather<V>([&](std::size_t i) -> const FastValue& { return column[(*this)[i] * stride]; });
  }
  /// Writes the lanes in which `where` holds.
  RMTCERT_INLINE void store(FastValue* column, std::size_t stride, Mask<V> where, const FastBall<V>& x,
                            bool is_rational = false) const {
    const V flags = blend(where, V(1.0), V(0.0));
    for (std::size_t i = 0; i < count; ++i) {
      if (lane(flags, i) == 0) continue;
      column[(first + i) * stride] = {lane(x.high, i), lane(x.low, i), lane(x.radius, i), is_rational};
    }
  }
};

/// Calls `work` on all of `size` rows, `at_once` at a time.
template <class V, class Work>
RMTCERT_INLINE void for_rows(std::size_t size, std::size_t at_once, Work work) {
  for (std::size_t first = 0; first < size; first += at_once) {
    work(Rows<V>{first, size - first < at_once ? size - first : at_once});
  }
}

}  // namespace fast
}  // namespace rmtcert::detail
