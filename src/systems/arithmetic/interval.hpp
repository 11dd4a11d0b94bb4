// Intervals with binary64 ends, for the search. They are fast, stay tight when wide, may be unbounded, and say
// what a function does on the part of its argument where it is defined.
//
// An end is computed in round-to-nearest, which callers ensure with a FloatingPointGuard, and then moved outward
// by at least one ulp. Functions come from elementary.hpp, or from Arb.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "rmtcert/numeric/ball.hpp"
#include "systems/arithmetic/operation.hpp"

namespace rmtcert::detail::systems {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Holds the value at every point where that is defined. `lower` is never +inf, nor `upper` -inf.
struct Interval {
  double lower = 0;
  double upper = 0;
  /// Every operation that led here was defined and continuous on the whole of its operands.
  bool is_total = true;

  [[nodiscard]] static Interval point(double x) { return {x, x}; }
  [[nodiscard]] static Interval of(const Ball& ball);
  [[nodiscard]] static Interval of(const Rational& number);
  [[nodiscard]] static Interval unknown() { return {-infinity, infinity, false}; }

  [[nodiscard]] bool is_zero() const { return lower == 0 && upper == 0; }
  [[nodiscard]] bool holds_zero() const { return lower <= 0 && upper >= 0; }
  [[nodiscard]] bool is_bounded() const { return lower > -infinity && upper < infinity; }
  /// Not finite unless it is bounded. It holds the values also when the interval is not total.
  [[nodiscard]] Ball range(int bits) const;
};

/// At least every real number that rounds to x. The second term is normal, as subnormals are slow.
inline double above(double x) {
  x = std::max(x, -std::numeric_limits<double>::max());
  return x + (std::abs(x) * std::numeric_limits<double>::epsilon() + std::numeric_limits<double>::min());
}
inline double below(double x) { return -above(-x); }

inline Interval operator-(const Interval& a) { return {-a.upper, -a.lower, a.is_total}; }

/// A sum that rounds to zero is zero.
inline Interval operator+(const Interval& a, const Interval& b) {
  const double lower = a.lower + b.lower;
  const double upper = a.upper + b.upper;
  return {lower == 0 ? 0 : below(lower), upper == 0 ? 0 : above(upper), a.is_total && b.is_total};
}
inline Interval operator-(const Interval& a, const Interval& b) { return a + -b; }

/// At least x y, where an infinite end stands for finite numbers, so that zero times it is zero.
inline double product_above(double x, double y) {
  if (x == 0 || y == 0) return 0;
  const double bound = above(x * y);
  return (x < 0) != (y < 0) ? std::min(bound, 0.0) : bound;
}

inline Interval operator*(const Interval& a, const Interval& b) {
  const bool is_total = a.is_total && b.is_total;
  if (a.lower >= 0 && b.lower >= 0)
    return {-product_above(-a.lower, b.lower), product_above(a.upper, b.upper), is_total};
  const auto largest = [&b](double x, double y) {
    return std::max(product_above(x, x < 0 ? b.lower : b.upper), product_above(y, y < 0 ? b.lower : b.upper));
  };
  return {-largest(-a.lower, -a.upper), largest(a.lower, a.upper), is_total};
}

[[nodiscard]] Interval reciprocal(const Interval& x);
[[nodiscard]] Interval abs(const Interval& x);
[[nodiscard]] Interval hull(const Interval& a, const Interval& b);
/// Of two enclosures of one quantity. It is total if `a` is.
[[nodiscard]] Interval narrowed(const Interval& a, const Interval& b);

[[nodiscard]] Interval apply(const Function& function, const Interval& x);
[[nodiscard]] Interval apply(Op op, const Interval& x);
[[nodiscard]] Interval choose(const Interval& condition, const Interval& above, const Interval& below);
/// The function is defined at no point of x.
[[nodiscard]] bool is_outside_domain(const Function& function, const Interval& x);

}  // namespace rmtcert::detail::systems
