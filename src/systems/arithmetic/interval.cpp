#include "systems/arithmetic/interval.hpp"

#include "expression/operations.hpp"
#include "systems/arithmetic/elementary.hpp"

namespace rmtcert::detail::systems {
namespace {

constexpr int end_bits = 64;
/// An interval narrower than this is one ball to Arb, which halves the cost and loses nothing that matters.
constexpr double narrow_width = 0x1p-30;

/// Where Arb gives up on an argument far out, the interval is extended inward to this size.
constexpr double far_argument = 0x1p20;

/// The values that a function can take.
Interval codomain(Op op) {
  switch (op) {
    case Op::sin:
    case Op::cos:
    case Op::tanh:
    case Op::erf:
      return {-1, 1};
    case Op::sigmoid:
      return {0, 1};
    case Op::atan:
      return {-2, 2};
    case Op::erfc:
      return {0, 2};
    case Op::cosh:
      return {1, infinity};
    case Op::lognormcdf:
      return {-infinity, 0};
    case Op::power:
    case Op::exp:
    case Op::softplus:
    case Op::hazard:
      return {0, infinity};
    default:
      return {-infinity, infinity};
  }
}

/// For a function that is monotone on x, and that tends to the ends of its codomain where Arb gives no bound.
Interval apply_monotone(const Function& function, const Interval& x) {
  const auto at = [&](const Ball& ball) {
    return Interval::of(expression::enclose_operation(function.op, function.exponent, ball));
  };
  Interval result = Interval::unknown();
  if (!is_quick(function) && x.upper - x.lower < narrow_width * std::min(1.0, std::abs(x.lower)))
    result = at(x.range(end_bits));
  if (!result.is_total) {
    const bool falls = function.op == Op::erfc || function.exponent.sign() < 0;
    const auto at_end = [&](double end, double nearer) {
      if (const std::optional<Interval> quick = enclose_quickly(function, end)) return *quick;
      const Interval value = at(Ball::from_double(end, end_bits));
      return value.is_total || nearer == end ? value : at(Ball::from_double(nearer, end_bits));
    };
    const Interval left = at_end(x.lower, std::min(x.lower, far_argument));
    const Interval right =
        x.upper == x.lower && left.is_total ? left : at_end(x.upper, std::max(x.upper, -far_argument));
    result = falls ? Interval{right.lower, left.upper} : Interval{left.lower, right.upper};
  }
  result.is_total = x.is_total;
  return narrowed(result, codomain(function.op));
}

Interval natural_power(const Interval& x, long count) {
  if (count <= 1) return count == 1 ? x : Interval{1, 1, x.is_total};
  if (count % 2 == 0) return natural_power(abs(x) * abs(x), count / 2);
  if (x.lower >= 0) return x * natural_power(x, count - 1);
  const auto at = [count](double end) {
    if (std::isinf(end)) return Interval::unknown();
    return Interval::point(end) * natural_power(Interval::point(end), count - 1);
  };
  return {at(x.lower).lower, at(x.upper).upper, x.is_total};
}

}  // namespace

Interval Interval::of(const Ball& ball) {
  if (!ball.is_finite()) return unknown();
  Ball end;
  arf_struct* const bound = arb_midref(end.get());
  arb_get_lbound_arf(bound, ball.get(), end_bits);
  const double lower = arf_get_d(bound, ARF_RND_FLOOR);
  arb_get_ubound_arf(bound, ball.get(), end_bits);
  return {lower, arf_get_d(bound, ARF_RND_CEIL)};
}

Interval Interval::of(const Rational& number) { return of(Ball(number, end_bits)); }

Ball Interval::range(int bits) const {
  if (!is_bounded()) return Ball::indeterminate();
  const double middle = lower / 2 + upper / 2;
  Ball result = Ball::from_double(middle, bits);
  const double radius = std::max(upper - middle, middle - lower);
  if (radius > 0) mag_set_d(arb_radref(result.get()), above(radius));
  return result;
}

Interval reciprocal(const Interval& x) {
  if (x.is_zero() || (x.lower < 0 && x.upper > 0)) return Interval::unknown();
  if (x.lower < 0) return -reciprocal(-x);
  return {std::max(below(1 / x.upper), 0.0), x.lower > 0 ? above(1 / x.lower) : infinity, x.is_total && x.lower > 0};
}

Interval abs(const Interval& x) {
  return {std::max({x.lower, -x.upper, 0.0}), std::max(-x.lower, x.upper), x.is_total};
}

Interval hull(const Interval& a, const Interval& b) {
  return {std::min(a.lower, b.lower), std::max(a.upper, b.upper), a.is_total && b.is_total};
}

Interval narrowed(const Interval& a, const Interval& b) {
  const Interval common = {std::max(a.lower, b.lower), std::min(a.upper, b.upper), a.is_total};
  return common.lower <= common.upper ? common : a;  // they are disjoint only if the quantity is nowhere defined
}

bool is_outside_domain(const Function& function, const Interval& x) {
  if (function.op == Op::log) return x.upper <= 0;
  if (function.op != Op::power) return false;
  if (function.is_whole) return function.rounded_exponent < 0 && x.is_zero();
  return function.exponent.sign() < 0 ? x.upper <= 0 : x.upper < 0;
}

Interval apply(const Function& function, const Interval& x) {
  if (is_outside_domain(function, x)) return Interval::unknown();
  if (function.op == Op::power && function.is_whole) {
    const auto count = static_cast<long>(function.rounded_exponent);
    return count < 0 ? reciprocal(natural_power(x, -count)) : natural_power(x, count);
  }
  switch (function.op) {
    case Op::power:
    case Op::log: {
      const bool allows_zero = function.exponent.sign() > 0;
      const bool is_inside = x.lower > 0 || (allows_zero && (x.lower == 0 || function.has_nonnegative_base));
      return apply_monotone(function, {std::max(x.lower, 0.0), x.upper, x.is_total && is_inside});
    }
    case Op::sin:
    case Op::cos:
      return narrowed({-1, 1, x.is_total},
                      Interval::of(expression::enclose_operation(function.op, 0, x.range(end_bits))));
    case Op::cosh:
      return apply_monotone(function, abs(x));
    case Op::sign: {
      const auto sign = [](double end) { return end > 0 ? 1.0 : end < 0 ? -1.0 : 0.0; };
      return {sign(x.lower), sign(x.upper), x.is_total && (!function.is_jump || sign(x.lower) == sign(x.upper))};
    }
    default:
      return apply_monotone(function, x);
  }
}

Interval apply(Op op, const Interval& x) { return apply(Function{op}, x); }

Interval choose(const Interval& condition, const Interval& above, const Interval& below) {
  Interval result = condition.lower > 0 ? above : condition.upper < 0 ? below : hull(above, below);
  result.is_total = result.is_total && condition.is_total;
  return result;
}

}  // namespace rmtcert::detail::systems
