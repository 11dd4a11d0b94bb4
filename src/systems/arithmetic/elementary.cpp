#include "systems/arithmetic/elementary.hpp"

#include <array>
#include <numbers>
#include <utility>

#include "expression/normal.hpp"
#include "numeric/memo.hpp"

namespace rmtcert::detail::systems {
namespace {

/// 16 units of roundoff. The series for exp and log err by less than 12.
constexpr double series_error = 0x1p-49;
/// Just above log(2) / 2, and 3 - 2 sqrt(2): the largest arguments of those series.
constexpr double exp_series_reach = 0.35;
constexpr double log_series_reach = 0.1716;
/// Within these, exp is a normal double.
constexpr double least_exponent = -708, most_exponent = 709;
/// Mills' ratio has a Taylor series of so many terms at each multiple of 1/8, below an argument where tails underflow.
constexpr std::size_t mills_terms = 14;
constexpr int mills_nodes_per_unit = 8;
constexpr double mills_reach = 32;

constexpr Interval exactly_one = {1, 1};
constexpr Interval exactly_half = {0.5, 0.5};

/// Holds a constant, given the double nearest to it.
Interval about(double nearest) { return {below(nearest), above(nearest)}; }

Interval with_series_error(double x) { return Interval::point(x) * Interval{1 - series_error, 1 + series_error}; }

/// (exp(r) - 1) / r
double exp_series(double r) {
  static constexpr auto inverse_factorials = [] {
    std::array<double, 14> terms = {};
    double factorial = 1;
    for (std::size_t k = 1; k <= terms.size(); ++k) terms[terms.size() - k] = 1 / (factorial *= static_cast<double>(k));
    return terms;
  }();
  double sum = 0;
  for (const double term : inverse_factorials) sum = sum * r + term;
  return sum;
}

/// log((1 + s) / (1 - s))
double log_series(double s) {
  static constexpr std::array inverse_odds = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                              1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};
  const double square = s * s;
  double sum = 0;
  for (const double term : inverse_odds) sum = sum * square + term;
  return 2 * s * sum;
}

Interval exp_at(double x) {
  // The two parts of log 2. The first has 32 bits, so its multiples here are exact.
  constexpr double log_two_high = 0x1.62e42feep-1, log_two_low = 0x1.a39ef35793c76p-33;
  if (x == 0) return exactly_one;
  if (x < least_exponent) return {0, exp_at(least_exponent).upper};
  if (x > most_exponent) return {exp_at(most_exponent).lower, infinity};
  const auto twos = static_cast<int>(x * std::numbers::log2e + (x < 0 ? -0.5 : 0.5));
  const double r = (x - twos * log_two_high) - twos * log_two_low;
  return with_series_error(std::ldexp(1 + r * exp_series(r), twos));
}

/// exp(x) - 1
Interval expm1_at(double x) {
  return std::abs(x) < exp_series_reach ? Interval::point(x) * with_series_error(exp_series(x))
                                        : exp_at(x) - exactly_one;
}

/// Of a finite x > 0.
Interval log_at(double x) {
  int twos = 0;
  double m = std::frexp(x, &twos);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --twos;
  }
  return with_series_error(twos * std::numbers::ln2 + log_series((m - 1) / (m + 1)));
}

/// log(1 + t), for t from -3/4 to 2.
Interval log1p_of(const Interval& t) {
  const auto at = [](double end) {
    const double s = end / (2 + end);
    if (std::abs(s) < log_series_reach) return with_series_error(log_series(s));
    return Interval{log_at(below(1 + end)).lower, log_at(above(1 + end)).upper};
  };
  return {at(t.lower).lower, at(t.upper).upper};
}

/// M(t) = normcdf(-t) / normpdf(t), on a narrow interval of t >= 0. Its derivatives alternate in sign and fall in size,
/// so the remainder of its Taylor series to the right of a node is between 0 and the next term.
Interval mills_ratio_of(const Interval& t) {
  using Series = std::array<Interval, mills_terms>;
  constexpr int table_bits = 320;  // the recurrence cancels up to 150
  static const Memo<Series> table;
  const auto node = static_cast<int>(t.lower * mills_nodes_per_unit);
  const Series& series = table.get(node, [node] {
    const Ball c(Rational(node, mills_nodes_per_unit), table_bits);
    Series terms;
    Ball earlier = -1;  // as M' = t M - 1
    Ball term = 1 / expression::hazard(c);
    for (std::size_t k = 1; k <= mills_terms; ++k) {
      terms[mills_terms - k] = Interval::of(term);
      earlier = std::exchange(term, (c * term + earlier) / k);
    }
    terms[0] = terms[0] * Interval{0, 1};
    return terms;
  });
  const Interval step = abs(t - Interval::point(static_cast<double>(node) / mills_nodes_per_unit));
  Interval sum;
  for (const Interval& term : series) sum = sum * step + term;
  return sum;
}

Interval normal_peak() { return about(std::numbers::inv_sqrtpi) * about(std::numbers::sqrt2 / 2); }

Interval normal_density_of(const Interval& t) {
  const Interval exponent = -(t * t * exactly_half);
  return Interval{exp_at(exponent.lower).lower, exp_at(exponent.upper).upper} * normal_peak();
}

/// normcdf(-t), for t >= 0.
Interval upper_tail_of(const Interval& t) { return normal_density_of(t) * mills_ratio_of(t); }

std::optional<Interval> normal_function_at(Op op, double x) {
  const Interval size = Interval::point(std::abs(x));
  const Interval t = op == Op::erf || op == Op::erfc ? size * about(std::numbers::sqrt2) : size;
  // Near 0, erf would lose its digits to cancellation.
  if (x == 0 || t.upper >= mills_reach || (op == Op::erf && t.upper < 0.25)) return std::nullopt;
  if (op == Op::hazard) {
    return x > 0 ? reciprocal(mills_ratio_of(t)) : normal_density_of(t) * reciprocal(exactly_one - upper_tail_of(t));
  }
  if (op == Op::lognormcdf) {
    if (x > 0) return log1p_of(-upper_tail_of(t));
    const Interval ratio = mills_ratio_of(t) * normal_peak();
    return Interval{log_at(ratio.lower).lower, log_at(ratio.upper).upper} - t * t * exactly_half;
  }
  const Interval tails = Interval{2, 2} * upper_tail_of(t);
  if (op == Op::erfc) return x > 0 ? tails : Interval{2, 2} - tails;
  return x > 0 ? exactly_one - tails : tails - exactly_one;
}

/// To the powers 1/2 and -1/2. IEEE 754 has the square root correctly rounded.
std::optional<Interval> root_at(const Function& function, double x) {
  if (!(x > 0)) return std::nullopt;
  if (x == 1) return exactly_one;
  return function.rounded_exponent > 0 ? about(std::sqrt(x)) : reciprocal(about(std::sqrt(x)));
}

}  // namespace

bool is_quick(const Function& function) {
  if (function.op == Op::power)
    return std::abs(function.rounded_exponent) == 0.5 && fmpz_equal_si(fmpq_denref(function.exponent.get()), 2) != 0;
  return function.op != Op::sin && function.op != Op::cos && function.op != Op::atan && function.op != Op::asinh;
}

std::optional<Interval> enclose_quickly(const Function& function, double x) {
  if (!std::isfinite(x)) return Interval::unknown();
  const double size = std::abs(x);
  switch (function.op) {
    case Op::power:
      return is_quick(function) ? root_at(function, x) : std::nullopt;
    case Op::exp:
      return exp_at(x);
    case Op::log:
      return x > 0 ? log_at(x) : Interval::unknown();
    case Op::sigmoid:
      return reciprocal(exactly_one + exp_at(-x));
    case Op::softplus:
      return Interval::point(std::max(x, 0.0)) + log1p_of(exp_at(-size));
    case Op::cosh:
      return size < most_exponent ? std::optional((exp_at(x) + exp_at(-x)) * exactly_half) : std::nullopt;
    case Op::sinh:
      return size < most_exponent ? std::optional((expm1_at(x) - expm1_at(-x)) * exactly_half) : std::nullopt;
    case Op::tanh: {
      const Interval fall = expm1_at(-2 * size);
      const Interval ratio = fall * reciprocal(Interval{2, 2} + fall);
      return x > 0 ? -ratio : ratio;
    }
    case Op::erf:
    case Op::erfc:
    case Op::hazard:
    case Op::lognormcdf:
      return normal_function_at(function.op, x);
    default:
      return std::nullopt;
  }
}

}  // namespace rmtcert::detail::systems
