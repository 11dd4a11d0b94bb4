#include "activation/growth.hpp"

#include <algorithm>

#include "activation/envelope.hpp"
#include "expression/evaluator.hpp"
#include "numeric/decimal.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr int bound_bits = 64;
constexpr long first_reach = 16;
constexpr long last_reach = 1L << 24;

/// The largest magnitude in a ball, as a ball of radius zero.
Ball magnitude(const Ball& x) {
  Ball result = Ball::zero(bound_bits);
  arb_get_abs_ubound_arf(arb_midref(result.get()), x.get(), bound_bits);
  return x.is_finite() ? result : Ball::indeterminate();
}

/// A bound on |f| over [-reach, reach], by bisection.
Ball bound_within(const Expression& expression, NodeId root, long reach, int bits) {
  constexpr long first_count = 32;
  const Rational narrowest = ldexp(Rational(1), -100);
  Evaluator<Ball> evaluate(expression, std::min(bits, 1024));
  std::vector<std::pair<Rational, Rational>> pending;
  for (long i = -first_count / 2; i < first_count / 2; ++i) {
    pending.emplace_back(Rational(2 * reach * i, first_count), Rational(2 * reach * (i + 1), first_count));
  }
  Ball result = Ball::zero(bound_bits);
  // A ball is loose for a narrow peak such as exp(-1e6 x^2), and a loose bound would push the tails far out.
  long refinements = 2000;
  const auto is_loose = [&](const Ball& range, const Rational& middle) {
    if (refinements == 0 || is_less(ldexp(1 + result, 64), magnitude(range)) != Truth::yes) return false;
    return is_less(ldexp(magnitude(evaluate(root, Ball(middle, 192))), 64), magnitude(range)) == Truth::yes;
  };
  for (long budget = 50'000; !pending.empty(); --budget) {
    check_interrupt();
    const auto [lower, upper] = pending.back();
    pending.pop_back();
    const Rational middle = (lower + upper) / 2;
    const Ball range = evaluate(root, enclose_interval(lower, upper, 192));
    const bool can_halve = upper - lower >= narrowest && budget > 0;
    if (range.is_finite() && !(can_halve && is_loose(range, middle))) {
      result = max(result, magnitude(range));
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
  const Ball x = magnitude(size);
  const Ball exponent =
      Ball(power, bound_bits) * log(1 + x) + (Ball(rate, bound_bits) + Ball(curvature, bound_bits) * x) * x;
  return magnitude(amplitude * exp(exponent));
}

bool Growth::is_square_integrable(const Ball& variance) const {
  return curvature.is_zero() || (1 - 4 * Ball(curvature, variance.bits()) * variance).is_positive();
}

// With x = |mean| + scale t, let h(t) be the square of the bound times the Gaussian density. If 4 curvature scale^2
// < 1 then log h is concave, so the integral of h beyond t is at most h(t) / d wherever d = -(log h)'(t) > 0.
Ball Growth::tail_norm(const Ball& mean, const Ball& scale, const Rational& reach) const {
  const Ball s = magnitude(scale);
  const Ball t(reach, bound_bits);
  const Ball x = magnitude(mean) + s * t;
  const Ball decay =
      t - 2 * s * (Ball(power, bound_bits) / (1 + x) + Ball(rate, bound_bits) + 2 * Ball(curvature, bound_bits) * x);
  if (!is_square_integrable(s * s) || !decay.is_positive()) return Ball::indeterminate();
  // The two tails together are 2 / sqrt(2 pi) < 1 times this.
  return magnitude(bound(x) * exp(-t * t / 4) / sqrt(decay));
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
