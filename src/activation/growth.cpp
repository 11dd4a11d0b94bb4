#include "activation/growth.hpp"

#include <algorithm>

#include "activation/envelope.hpp"
#include "expression/evaluator.hpp"
#include "numeric/ball_bounds.hpp"
#include "numeric/decimal.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr int bound_bits = 64;
/// The |x| from which envelopes are tried. They fail while a smaller term still outweighs a larger, as in x - 1000.
constexpr long first_reach = 16;
constexpr long last_reach = 1L << 24;
/// Bisection gives up on an interval this narrow, or after so many. Its ends are exact at `interval_bits`.
constexpr long narrowest_bits = 100;
constexpr long max_intervals = 50'000;
constexpr int interval_bits = 192;
/// A bound that is 2^loose_bits above the values that it covers is worth a halving, but only so many times.
constexpr long loose_bits = 64;
constexpr long max_refinements = 2000;

/// A bound on |f| over [-reach, reach], by bisection.
Ball bound_within(const Expression& expression, NodeId root, long reach, int bits) {
  constexpr long first_count = 32;
  const Rational narrowest = ldexp(Rational(1), -narrowest_bits);
  Evaluator<Ball> evaluate(expression, std::min(bits, 1024));
  std::vector<std::pair<Rational, Rational>> pending;
  for (long i = -first_count / 2; i < first_count / 2; ++i) {
    pending.emplace_back(Rational(2 * reach * i, first_count), Rational(2 * reach * (i + 1), first_count));
  }
  Ball result = Ball::zero(bound_bits);
  // A ball is loose for a narrow peak such as exp(-1e6 x^2), and a loose bound would push the tails far out.
  long refinements = max_refinements;
  const auto is_loose = [&](const Ball& range, const Rational& middle) {
    if (refinements == 0 || is_less(ldexp(1 + result, loose_bits), magnitude_bound(range)) != Truth::yes) return false;
    return is_less(ldexp(magnitude_bound(evaluate(root, Ball(middle, interval_bits))), loose_bits),
                   magnitude_bound(range)) == Truth::yes;
  };
  for (long budget = max_intervals; !pending.empty(); --budget) {
    check_interrupt();
    const auto [lower, upper] = pending.back();
    pending.pop_back();
    const Rational middle = (lower + upper) / 2;
    const Ball range = evaluate(root, enclose_interval(lower, upper, interval_bits));
    const bool can_halve = upper - lower >= narrowest && budget > 0;
    if (range.is_finite() && !(can_halve && is_loose(range, middle))) {
      result = max(result, magnitude_bound(range));
    } else if (!can_halve) {
      const std::string place = abs(middle) < ldexp(narrowest, 20) ? "0" : to_significant(middle, 6);
      throw InputError("it could not be proved square-integrable: it may be undefined or unbounded near x = " + place);
    } else {
      if (range.is_finite()) --refinements;
      pending.emplace_back(lower, middle);
      pending.emplace_back(middle, upper);
    }
  }
  return result;
}

}  // namespace

Ball Growth::bound(const Ball& size) const {
  const Ball x = upper_end(abs(size).at_bits(bound_bits));
  const Ball exponent =
      Ball(power, bound_bits) * log(1 + x) + (Ball(rate, bound_bits) + Ball(curvature, bound_bits) * x) * x;
  return magnitude_bound(amplitude * exp(exponent));
}

bool Growth::is_square_integrable(const Ball& variance) const {
  return curvature.is_zero() || (1 - 4 * Ball(curvature, variance.bits()) * variance).is_positive();
}

// With x = |mean| + scale t, let h(t) be the square of the bound times the Gaussian density. If 4 curvature scale^2
// < 1 then log h is concave, so the integral of h beyond t is at most h(t) / d wherever d = -(log h)'(t) > 0.
Ball Growth::tail_norm(const Ball& mean, const Ball& scale, const Rational& reach) const {
  const Ball s = upper_end(abs(scale).at_bits(bound_bits));
  const Ball t(reach, bound_bits);
  const Ball x = magnitude_bound(mean) + s * t;
  const Ball decay =
      t - 2 * s * (Ball(power, bound_bits) / (1 + x) + Ball(rate, bound_bits) + 2 * Ball(curvature, bound_bits) * x);
  if (!is_square_integrable(s * s) || !decay.is_positive()) return Ball::indeterminate();
  // The two tails together are 2 / sqrt(2 pi) < 1 times this.
  return magnitude_bound(bound(x) * exp(-t * t / 4) / sqrt(decay));
}

Ball Growth::norm(const Ball& mean, const Ball& scale) const {
  for (long reach = 4; reach <= last_reach; reach *= 2) {
    const Ball tail = tail_norm(mean, scale, reach);
    if (tail.is_finite()) return bound(abs(mean) + abs(scale) * reach) + tail;
  }
  return Ball::indeterminate();
}

Growth prove_growth(const Expression& expression, NodeId root, int bits) {
  Ball within = bound_within(expression, root, first_reach, bits);
  for (long reach = first_reach; reach <= last_reach; reach *= 4) {
    const std::optional<Term> right = bound_beyond(expression, root, reach, 1, bits);
    const std::optional<Term> left = bound_beyond(expression, root, reach, -1, bits);
    if (!right || !left) continue;
    if (reach > first_reach) within = bound_within(expression, root, reach, bits);
    const auto larger = [&](Rational Gauge::*part) {
      return std::max({Rational(), right->gauge.*part, left->gauge.*part});
    };
    return {max(within, Ball(std::max(right->coefficient, left->coefficient), bound_bits)), larger(&Gauge::power),
            larger(&Gauge::rate), larger(&Gauge::curvature)};
  }
  throw InputError("it could not be proved square-integrable: no bound of the form exp(c x^2) was found for large |x|");
}

}  // namespace rmtcert::detail::activation
