#include "population/kappa_bounds.hpp"

#include <fmt/core.h>

#include "numeric/decimal.hpp"
#include "numeric/newton.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// Far more than the bisections of any range of exponents, and the Newton steps of any precision, together.
constexpr int max_steps = 200;

bool is_below(const Ball& a, const Ball& b) { return is_less(a, b) == Truth::yes; }

/// No root lies above this, since kappa df1 is at most the sum of the positive eigenvalues.
Ball root_ceiling(const Spectrum& spectrum, const Ball& n, const Ball& gamma) {
  const SpectrumData& data = spectrum.data();
  // Without end, the sum is below 1 + the integral of x^-A from 1.
  const Rational terms = data.has_endless_rank() ? 1 + 1 / (data.power_law()->exponent - 1) : spectrum.rank();
  return upper_end(gamma + data.summary().greatest.enclose(n.bits()) * Ball(terms, n.bits()) / n);
}

/// Exact bounds on a positive number. A ball could not hold ends that are many decades apart.
struct Bracket {
  Ball lower;
  Ball upper;

  void raise(const Ball& bound) {
    if (is_below(lower, bound)) lower = lower_end(bound);
  }
  void cut(const Ball& bound) {
    if (is_below(bound, upper)) upper = upper_end(bound);
  }
  [[nodiscard]] Ball geometric_mean(int bits) const {
    return sqrt(lower.at_bits(bits) * upper.at_bits(bits)).midpoint();
  }
};

/// Each step at least halves the bracket on a logarithmic scale, and near the root squares its width.
void narrow(Bracket& bracket, const RidgeFunction& map, const Ball& gamma, int bits) {
  for (int step = 0; step < max_steps; ++step) {
    // Until there is a lower bound, the probes go down by ever more octaves.
    constexpr long octaves = 8;
    const Ball kappa = bracket.lower.is_positive()
                           ? bracket.geometric_mean(bits)
                           : ldexp(bracket.upper, -octaves * (step + 1)).at_bits(bits).midpoint();
    const RidgeValues<Ball> values = map(kappa);
    const Ball ridge_share = gamma / kappa;
    const Ball e = (values.ratio - ridge_share) / (values.spread + ridge_share);
    bracket.raise(kappa * (1 - e));
    if ((1 + e).is_positive()) bracket.cut(kappa / (1 + e));
    if (!e.is_nonzero() || is_below(ldexp(abs(e), bits / 2), 1)) return;
    if (e.is_positive()) bracket.cut(kappa);
    if (e.is_negative()) bracket.raise(kappa);
  }
}

/// Lowers a bound on the root past the pole. Newton's steps can be as slow as halving, so while the scale of
/// the root is unknown they alternate with probes at a geometric mean. Returns false if there is no root.
bool descend(Bracket& bracket, const RidgeFunction& map, const Ball& gamma, int bits) {
  const Ball pole = bracket.lower;
  for (int step = 0; step < max_steps + bits; ++step) {
    if (is_less(pole, bracket.upper) == Truth::no) return false;
    const bool is_probe = step % 2 == 1 && pole.is_positive() && is_below(ldexp(bracket.lower, 2), bracket.upper);
    const Ball kappa = is_probe ? bracket.geometric_mean(bits) : bracket.upper;
    const RidgeValues<Ball> values = map(kappa);
    const Ball surplus = kappa * values.ratio - gamma;
    const Ball slope = values.slope();
    if (slope.is_positive() && surplus.is_positive()) {
      bracket.cut(kappa - surplus / slope);
      if (!is_probe && is_below(ldexp(kappa - bracket.upper, bits - 4), abs(kappa))) break;
    } else if (is_probe) {
      bracket.lower = kappa;
    } else if (surplus.is_positive() && slope.contains(0)) {
      // This is the minimum, or very near it. Even the steepest tangent takes a long step.
      const Ball steepest = upper_end(slope);
      if (!steepest.is_positive()) return false;
      bracket.cut(kappa - surplus / steepest);
    } else {
      return !slope.is_negative();
    }
  }
  return true;
}

RootPastPole certify_convex_root(const RidgeFunction& map, const Ball& gamma, const Ball& pole, const Ball& ceiling) {
  Bracket bracket{lower_end(pole), ceiling};
  if (!descend(bracket, map, gamma, gamma.bits())) return {Truth::no};

  const Ball& centre = bracket.upper;
  const RidgeValues<Ball> values = map(centre);
  const auto proof = certify_root(centre, centre * values.ratio - gamma, values.slope(),
                                  [&](const Ball& box) { return map(box).slope(); });
  if (!proof || !proof->slope.is_positive() || !is_below(pole, proof->box)) return {.bound = centre};
  return {Truth::yes, proof->root};
}

/// An estimate of the least gamma(kappa), by bisection on the sign of its slope.
Rational least_ridge(const RidgeFunction& map, Ball left, Ball right) {
  constexpr long enough_bits = 20;  // gamma is stationary there, so it gets twice as many
  Rational least;
  for (int step = 0; step < max_steps && !is_below(ldexp(right - left, enough_bits), abs(right)); ++step) {
    const Ball middle = ldexp(left + right, -1).midpoint();
    const RidgeValues<Ball> values = map(middle);
    (values.slope().is_positive() ? right : left) = middle;
    if (values.slope().is_positive()) least = (middle * values.ratio).midpoint().lower();
  }
  return least;
}

}  // namespace

Ball enclose_positive_root(const SpectralSums& sums, const Rational& n, const Ball& gamma, int bits) {
  const Spectrum& spectrum = sums.spectrum();
  Bracket bracket{lower_end(gamma), root_ceiling(spectrum, Ball(n, bits), gamma)};
  if (const SpectrumData& data = spectrum.data(); data.has_endless_rank()) {
    // At the eigenvalue of number 2n or more, those before it make df1 at least n.
    bracket.raise(rational_power(Ball(ceil(2 * n), bits), -data.power_law()->exponent));
  } else {
    // df1 is at least what it would be if every nonzero eigenvalue were the least.
    bracket.raise(data.summary().least_positive.enclose(bits) * Ball(spectrum.rank() / n - 1, bits));
  }
  for (const int step_bits : precision_ladder(bits)) {
    narrow(bracket, RidgeMap(sums, n, step_bits), gamma.at_bits(step_bits), step_bits);
  }
  return hull(bracket.lower, bracket.upper);
}

Ball enclose_root_below(const RidgeFunction& map, const Ball& gamma, const Ball& ceiling, int bits) {
  Bracket bracket{gamma.is_positive() ? lower_end(gamma) : Ball(), upper_end(ceiling)};
  narrow(bracket, map, gamma, bits);
  return hull(bracket.lower, bracket.upper);
}

RootPastPole certify_root_past_pole(const SpectralSums& sums, const Real& n, const Real& gamma, int bits) {
  const RidgeMap map(sums, n, bits);
  const Ball ridge = gamma.enclose(bits);
  // A word at least, so that a probe at twice its lower end is right of it.
  const Ball pole = -sums.spectrum().data().summary().least.enclose(std::max(bits, Ball::default_bits));
  if (!map.n().is_positive() || !ridge.is_finite()) return {};
  return certify_convex_root(map, ridge, pole, root_ceiling(sums.spectrum(), map.n(), ridge));
}

RootPastPole certify_negative_ridge(const RidgeFunction& map, const Ball& n, const Ball& gamma, const Ball& pole,
                                    const Ball& ridgeless) {
  // Where kappa is negative, it is below gamma.
  RootPastPole root = certify_convex_root(map, gamma, pole, upper_end(ridgeless.is_zero() ? gamma : ridgeless));
  if (root.exists != Truth::no) return root;
  throw InputError(
      fmt::format("gamma = {} is below the least ridge that has a root at n = {}, which is about {}: minus the lower "
                  "edge of the bulk of the sample covariance",
                  to_significant(gamma.midpoint().lower(), 6), to_significant(n.midpoint().lower(), 6),
                  to_significant(least_ridge(map, pole, ridgeless), 6)));
}

}  // namespace rmtcert::detail
