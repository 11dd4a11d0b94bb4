#include "systems/arithmetic/asymptote.hpp"

#include <tuple>

namespace rmtcert::detail::systems {
namespace {

constexpr Interval whole_line = {-infinity, infinity};
constexpr Quadratic no_bounds = {whole_line, whole_line, whole_line};
constexpr Interval up_to_log_two = {0, 0.7};
/// Higher powers are bounded through their logarithms alone.
constexpr double highest_expanded_power = 4;

Quadratic operator+(const Quadratic& a, const Quadratic& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
Quadratic operator*(const Interval& k, const Quadratic& a) { return {k * a[0], k * a[1], k * a[2]}; }
Quadratic operator-(const Quadratic& a) { return {-a[0], -a[1], -a[2]}; }
Quadratic hull(const Quadratic& a, const Quadratic& b) {
  return {systems::hull(a[0], b[0]), systems::hull(a[1], b[1]), systems::hull(a[2], b[2])};
}
Interval at(const Quadratic& a, const Interval& s) { return a[0] + (a[1] + a[2] * s) * s; }

bool is_bounded_above(const Quadratic& a) { return std::max({a[0].upper, a[1].upper, a[2].upper}) < infinity; }
bool ends_lower(const Quadratic& a, const Quadratic& b) {
  return is_bounded_above(a) && (!is_bounded_above(b) || std::tie(a[2].upper, a[1].upper, a[0].upper) <
                                                             std::tie(b[2].upper, b[1].upper, b[0].upper));
}

/// The lower bound of one and the upper bound of the other. Each coefficient is then made an interval again, by
/// giving way in the bound that matters less.
Quadratic between(const Quadratic& low, const Quadratic& high) {
  Quadratic result;
  for (std::size_t k = 0; k < 3; ++k) result[k] = {std::min(low[k].lower, high[k].upper), high[k].upper};
  return result;
}

/// Of two pairs of bounds on one quantity, those that are better for large s.
Quadratic better(const Quadratic& a, const Quadratic& b) {
  return between(ends_lower(-a, -b) ? a : b, ends_lower(a, b) ? a : b);
}

/// A degree d and a K with |a(s)| <= K s^d for s >= start.
std::pair<int, Interval> leading_bound(const Quadratic& a, double start) {
  const int degree = !a[2].is_zero() ? 2 : !a[1].is_zero() ? 1 : 0;
  const Interval shrink = reciprocal(Interval::point(start));
  Interval bound = abs(a[0]);
  for (int k = 1; k <= degree; ++k) bound = bound * shrink + abs(a[static_cast<std::size_t>(k)]);
  return {degree, {0, std::max(bound.upper, std::numeric_limits<double>::min())}};
}

/// Lets each of the three forms gain from the others.
Asymptote tightened(Asymptote v) {
  const Interval s = {v.start, infinity};
  const double largest = apply(Op::exp, at(v.log_size, s)).upper;
  v.range = narrowed(narrowed(v.range, at(v.value, s)), {-largest, largest});
  v.value = better(v.value, {v.range});

  // log s lies below its tangent at the start.
  const auto [degree, bound] = leading_bound(v.value, v.start);
  Quadratic polynomial = {apply(Op::log, bound)};
  if (degree > 0) {
    const Interval start = Interval::point(v.start);
    const Quadratic tangent = {apply(Op::log, start) - Interval::point(1), reciprocal(start)};
    polynomial = polynomial + Interval::point(degree) * tangent;
  }
  v.log_size = better(better(v.log_size, polynomial), {apply(Op::log, abs(v.range))});
  return v;
}

Asymptote scaled(const Interval& factor, const Asymptote& u) { return Asymptote::constant(factor) * u; }

Asymptote positive_part(const Asymptote& u) {
  if (u.range.lower >= 0) return u;
  if (u.range.upper <= 0) return Asymptote::constant({0, 0});
  return tightened({{0, u.range.upper}, Interval{0, 1} * u.value, no_bounds, u.start});
}

Asymptote size_of(const Asymptote& u) {
  const Interval sign = u.range.lower >= 0 ? Interval{1, 1} : u.range.upper <= 0 ? Interval{-1, -1} : Interval{-1, 1};
  return tightened({abs(u.range), sign * u.value, u.log_size, u.start});
}

/// With p = max(-t, 0), log normcdf(t) lies in -p^2/2 - [0, p] - [0, log 2], as p <= hazard(p) <= p + 1.
Quadratic log_normal_cdf(const Asymptote& t) {
  const Asymptote p = positive_part(scaled({-1, -1}, t));
  return -(Interval{0.5, 0.5} * (p * p).value + Interval{0, 1} * p.value + Quadratic{up_to_log_two});
}

Quadratic log_sigmoid(const Asymptote& u) {
  return -(positive_part(scaled({-1, -1}, u)).value + Quadratic{up_to_log_two});
}

Quadratic power_value(const Function& function, const Asymptote& u) {
  if (function.exponent.sign() <= 0) return no_bounds;
  if (function.is_whole && function.rounded_exponent <= highest_expanded_power) {
    Asymptote product = u;
    for (int k = 1; k < function.rounded_exponent; ++k) product = product * u;
    return product.value;
  }
  const auto [degree, bound] = leading_bound(u.value, u.start);
  const Rational new_degree = ceil(function.exponent * degree);
  if (new_degree > 2) return no_bounds;
  Quadratic result = {};
  result[static_cast<std::size_t>(new_degree.to_long())] = Interval{-1, 1} * apply(function, bound);
  return result;
}

}  // namespace

Asymptote Asymptote::constant(const Interval& number) { return {number, {number}, {apply(Op::log, abs(number))}}; }

Asymptote Asymptote::linear(const Interval& slope, double start) {
  return tightened({whole_line, {Interval(), slope}, no_bounds, start});
}

Asymptote operator+(const Asymptote& a, const Asymptote& b) {
  if (a.range.is_zero() && a.range.is_total) return b;
  if (b.range.is_zero() && b.range.is_total) return a;
  const bool adds_sizes = (a.range.lower >= 0 && b.range.lower >= 0) || (a.range.upper <= 0 && b.range.upper <= 0);
  const Quadratic least = !adds_sizes ? no_bounds : ends_lower(-a.log_size, -b.log_size) ? a.log_size : b.log_size;
  return tightened({a.range + b.range, a.value + b.value,
                    between(least, hull(a.log_size, b.log_size) + Quadratic{up_to_log_two}),
                    std::max(a.start, b.start)});
}

Asymptote operator*(const Asymptote& a, const Asymptote& b) {
  const double start = std::max(a.start, b.start);
  const Quadratic& p = a.value;
  const Quadratic& q = b.value;
  const Quadratic top = {p[0] * q[2] + p[1] * q[1] + p[2] * q[0], p[1] * q[2] + p[2] * q[1], p[2] * q[2]};
  const Quadratic product = {p[0] * q[0], p[0] * q[1] + p[1] * q[0], at(top, {start, infinity})};
  return tightened({a.range * b.range, product, a.log_size + b.log_size, start});
}

Asymptote apply(const Function& function, const Asymptote& u) {
  Asymptote v = {apply(function, u.range), no_bounds, no_bounds, u.start};
  switch (function.op) {
    case Op::power:
    case Op::log:
      // A lower bound on log |u| keeps u from zero, though its range may reach it.
      if (is_bounded_above(-u.log_size) && (u.range.lower >= 0 || (function.op == Op::power && function.is_whole))) {
        v.range.is_total = u.range.is_total;
      }
      v.value = function.op == Op::log ? u.log_size : power_value(function, u);
      if (function.op == Op::power) v.log_size = Interval::of(function.exponent) * u.log_size;
      break;
    case Op::exp:
      v.log_size = u.value;
      break;
    case Op::cosh:
    case Op::sinh:
      v.log_size = size_of(u).value + Quadratic{function.op == Op::cosh ? -up_to_log_two : Interval{-infinity, 0}};
      break;
    case Op::asinh:
      v.value = Interval{0, 1} * u.value;
      v.log_size = between(no_bounds, u.log_size);
      break;
    case Op::sigmoid:
      v.log_size = log_sigmoid(u);
      break;
    case Op::softplus:  // at least the sigmoid
      v.value = positive_part(u).value + Quadratic{up_to_log_two};
      v.log_size = between(log_sigmoid(u), no_bounds);
      break;
    case Op::erfc:  // 2 normcdf(-u sqrt 2)
      v.log_size = log_normal_cdf(scaled(-apply(Function::of(Op::power, Rational(1, 2)), Interval{2, 2}), u)) +
                   Quadratic{up_to_log_two};
      break;
    case Op::lognormcdf:
      v.value = log_normal_cdf(u);
      break;
    case Op::hazard:  // at least the density
      v.value = positive_part(u).value + Quadratic{Interval{0, 1}};
      v.log_size = between(-(Interval{0.5, 0.5} * (u * u).value + Quadratic{Interval{1, 1}}), no_bounds);
      break;
    default:  // the bounded functions
      break;
  }
  return tightened(v);
}

Asymptote choose(const Asymptote& condition, const Asymptote& above, const Asymptote& below) {
  Asymptote v = condition.range.lower > 0 ? above
                : condition.range.upper < 0
                    ? below
                    : Asymptote{{}, hull(above.value, below.value), hull(above.log_size, below.log_size)};
  v.range = choose(condition.range, above.range, below.range);
  v.start = std::max({condition.start, above.start, below.start});
  return v;
}

// The bounds hold at sqrt(s^2 + w^2), which lies in s + [0, |w|], and E |w| <= 1 = E w^2. The lower bound on the
// logarithm is Jensen's. For the upper, E exp(b |w| + c w^2) <= 2 exp(b^2 / 2k) / sqrt(k) with k = 1 - 2c > 0.
Asymptote expectation(const Asymptote& v) {
  const auto mean = [](const Quadratic& a) { return a + Quadratic{a[1] * Interval{0, 1} + a[2]}; };
  const Interval b = {0, std::max(v.log_size[1].upper, 0.0)};
  const Interval k = Interval{1, 1} - Interval{0, 2 * std::max(v.log_size[2].upper, 0.0)};
  if (!is_bounded_above(v.log_size) || k.lower <= 0) return Asymptote::constant(Interval::unknown());
  const Interval excess = up_to_log_two + Interval{0.5, 0.5} * (b * b * reciprocal(k) - apply(Op::log, k));
  const bool has_one_sign = v.range.lower >= 0 || v.range.upper <= 0;
  return tightened({v.range, mean(v.value),
                    between(has_one_sign ? mean(v.log_size) : no_bounds, v.log_size + Quadratic{excess}), v.start});
}

// The exponent h(s) of the bound times the density is concave, so the integral is at most exp(h) / -h' at `reach`.
double log_tail(const Asymptote& v, double reach) {
  if (v.range.is_total && v.range.is_zero()) return -infinity;
  if (!v.range.is_total || !is_bounded_above(v.log_size)) return infinity;
  const Interval s = Interval::point(reach);
  const Quadratic h = {Interval::point(v.log_size[0].upper), Interval::point(v.log_size[1].upper),
                       Interval::point(v.log_size[2].upper) - Interval{0.5, 0.5}};
  const Interval decay = -(h[1] + Interval{2, 2} * h[2] * s);
  return h[2].upper < 0 && decay.lower > 0 ? (at(h, s) - apply(Op::log, decay)).upper : infinity;
}

}  // namespace rmtcert::detail::systems
