// The positive root of gamma(kappa) = gamma in the fast arithmetic.
#pragma once

#include "numeric/fast/newton.hpp"
#include "population/filter_sums.hpp"

namespace rmtcert::detail::fast {

/// The search of kappa_search.hpp, lane by lane. It is trusted for nothing. Returns kappa and gamma'(kappa).
template <class V>
Both<V, V> solve_kappa(const SpectrumNumbers& spectrum, V n, V gamma, Mask<V> is_wanted) {
  constexpr int max_steps = 64;          // each at least halves the bracket on a logarithmic scale
  constexpr double tolerance = 0x1p-25;  // the last step squares it
  const auto greater = [](V a, V b) { return blend(a > b, a, b); };
  const auto lesser = [](V a, V b) { return blend(a < b, a, b); };
  const V crowding = spectrum.rank.high / n;
  V lower = greater(gamma, spectrum.least * 0.5 * (crowding - 1.0));
  V upper = 2.0 * (gamma + spectrum.greatest * crowding);
  Both<V, V> found{not_a_number, not_a_number};
  for (int count = 0; count < max_steps && any(is_wanted); ++count) {
    const V kappa = sqrt(lower) * sqrt(upper);
    const auto [df1, df2] = SpectrumSums<V>(spectrum).estimate(kappa);
    const V ridge_share = n * (gamma / kappa);
    const V step = (n - df1 - ridge_share) / (df1 - df2 + ridge_share);
    found = select(is_wanted, Both<V, V>{kappa - kappa * step, 1.0 - df2 / n}, found);
    is_wanted = is_wanted && abs(step) > tolerance && upper > lower;
    upper = blend(step > 0.0, kappa, upper);
    lower = blend(step < 0.0, kappa, lower);
    lower = blend(step < 0.5, lesser(upper, greater(lower, kappa - kappa * step)), lower);
    upper = blend(step > -0.5, greater(lower, lesser(upper, kappa / (1.0 + step))), upper);
  }
  return found;
}

/// Proves:  where the ball claims anything, it holds kappa, for every n and gamma in theirs.
/// Theorem: interval Newton. For gamma >= 0 and no negative eigenvalue there is at most one positive root.
/// Needs:   n > 0 and gamma >= 0 where `is_wanted`.
template <class V>
FastBall<V> enclose_kappa(const SpectrumNumbers& spectrum, const FastBall<V>& n, const FastBall<V>& gamma,
                          Mask<V> is_wanted) {
  const SpectrumSums<V> sums(spectrum);
  const auto [centre, slope] = solve_kappa<V>(spectrum, rough(n).mid, rough(gamma).mid, is_wanted);
  const auto proof = certify_root(centre, rough(sums.gamma(FastBall<V>(centre), n) - gamma), 1.0 / slope,
                                  [&](const RoughBall<V>& box) { return sums.slope(box, rough(n)); });
  return only_if(is_wanted && proof.holds && is_positive(proof.root), proof.root);
}

}  // namespace rmtcert::detail::fast
