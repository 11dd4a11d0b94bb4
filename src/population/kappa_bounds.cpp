#include "population/kappa_bounds.hpp"

#include "numeric/newton.hpp"
#include "population/ridge_map.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

constexpr int max_steps = 200;

bool is_below(const Ball& a, const Ball& b) { return is_less(a, b) == Truth::yes; }

/// No root lies above this, since kappa df1 is at most the sum of the positive eigenvalues.
Ball root_ceiling(const Spectrum& spectrum, const Ball& n, const Ball& gamma) {
  return upper_end(gamma + spectrum.data().summary().greatest.enclose(n.bits()) * Ball(spectrum.rank(), n.bits()) / n);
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
void narrow(Bracket& bracket, const RidgeMap& map, const Ball& gamma, int bits) {
  for (int step = 0; step < max_steps; ++step) {
    const Ball kappa = bracket.geometric_mean(bits);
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
bool descend(Bracket& bracket, const RidgeMap& map, const Ball& gamma, int bits) {
  const Ball pole = bracket.lower;
  for (int step = 0; step < max_steps + bits; ++step) {
    if (is_less(pole, bracket.upper) == Truth::no) return false;
    const bool is_probe = step % 2 == 1 && is_below(ldexp(bracket.lower, 2), bracket.upper);
    const Ball kappa = is_probe ? bracket.geometric_mean(bits) : bracket.upper;
    const RidgeValues<Ball> values = map(kappa);
    const Ball surplus = kappa * values.ratio - gamma;
    const Ball slope = values.slope();
    if (slope.is_positive() && surplus.is_positive()) {
      bracket.cut(kappa - surplus / slope);
      if (!is_probe && is_below(ldexp(kappa - bracket.upper, bits - 4), kappa)) break;
    } else if (is_probe) {
      bracket.lower = kappa;
    } else {
      return !slope.is_negative();
    }
  }
  return true;
}

}  // namespace

Ball enclose_positive_root(const SpectralSums& sums, const Rational& n, const Rational& gamma, int bits) {
  const Spectrum& spectrum = sums.spectrum();
  Bracket bracket{lower_end(Ball(gamma, bits)), root_ceiling(spectrum, Ball(n, bits), Ball(gamma, bits))};
  // df1 is at least what it would be if every nonzero eigenvalue were the least.
  bracket.raise(spectrum.data().summary().least_positive.enclose(bits) * Ball(spectrum.rank() / n - 1, bits));
  for (const int step_bits : precision_ladder(bits)) {
    narrow(bracket, RidgeMap(sums, n, step_bits), Ball(gamma, step_bits), step_bits);
  }
  return hull(bracket.lower, bracket.upper);
}

RootPastPole certify_root_past_pole(const SpectralSums& sums, const Real& n, const Real& gamma, int bits) {
  const RidgeMap map(sums, n, bits);
  const Ball ridge = gamma.enclose(bits);
  // A word at least, so that a probe at twice its lower end is right of it.
  const Ball pole = -sums.spectrum().data().summary().least.enclose(std::max(bits, Ball::default_bits));
  if (!map.n().is_positive() || !ridge.is_finite()) return {};
  Bracket bracket{lower_end(pole), root_ceiling(sums.spectrum(), map.n(), ridge)};
  if (!descend(bracket, map, ridge, bits)) return {Truth::no};

  const Ball& centre = bracket.upper;
  const RidgeValues<Ball> values = map(centre);
  const auto proof = certify_root(centre, centre * values.ratio - ridge, values.slope(),
                                  [&](const Ball& box) { return map(box).slope(); });
  if (!proof || !proof->slope.is_positive() || !is_below(pole, proof->box)) return {};
  return {Truth::yes, proof->root};
}

}  // namespace rmtcert::detail
