// The root of gamma(kappa) = gamma in the fast arithmetic. The searches are trusted for nothing.
#pragma once

#include "numeric/fast/newton.hpp"
#include "population/filter_sums.hpp"

namespace rmtcert::detail::fast {

/// About a root, and about df1 and df2 there.
template <class V>
using RootEstimate = Both<V, Both<V, V>>;

inline constexpr int max_search_steps = 64;
inline constexpr double search_tolerance = 0x1p-25;  // the last step squares it

/// The search of kappa_search.hpp, lane by lane, for df1 + R = n. `share_at(kappa)` gives R and -kappa R'; for a
/// ridge both are n gamma / kappa. The root is at least `least`, and R is at most n / 2 from `most` on.
template <class V, class Share>
RootEstimate<V> search_positive_root(const SpectrumNumbers& spectrum, V n, V least, V most, Mask<V> is_wanted,
                                     Share share_at) {
  const auto greater = [](V a, V b) { return blend(a > b, a, b); };
  const auto lesser = [](V a, V b) { return blend(a < b, a, b); };
  V lower = greater(greater(least, spectrum.pole.high), spectrum.least * 0.5 * (spectrum.rank.high / n - 1.0));
  V upper = most + 2 * spectrum.mass / n;
  RootEstimate<V> found{not_a_number, {not_a_number, not_a_number}};
  for (int count = 0; count < max_search_steps && any(is_wanted); ++count) {
    const V kappa = sqrt(lower) * sqrt(upper);
    const Both<V, V> df = SpectrumSums<V>(spectrum).estimate(kappa);
    const Both<V, V> share = share_at(kappa);
    const V step = (n - df.first - share.first) / (df.first - df.second + share.second);
    found = select(is_wanted, RootEstimate<V>{kappa - kappa * step, df}, found);
    is_wanted = is_wanted && abs(step) > search_tolerance && upper > lower;
    upper = blend(step > 0.0, kappa, upper);
    lower = blend(step < 0.0, kappa, lower);
    lower = blend(step < 0.5, lesser(upper, greater(lower, kappa - kappa * step)), lower);
    upper = blend(step > -0.5, greater(lower, lesser(upper, kappa / (1.0 + step))), upper);
  }
  return found;
}

/// Newton's method comes down to the root of a convex function from any point right of it.
/// `tangent_at(kappa, df1 and df2)` gives the value and the slope.
template <class V, class Tangent>
RootEstimate<V> descend_to_root(const SpectrumNumbers& spectrum, V kappa, Mask<V> is_wanted, Tangent tangent_at) {
  RootEstimate<V> found{not_a_number, {not_a_number, not_a_number}};
  for (int count = 0; count < max_search_steps && any(is_wanted); ++count) {
    const Both<V, V> df = SpectrumSums<V>(spectrum).estimate(kappa);
    const auto [value, slope] = tangent_at(kappa, df);
    const V step = value / slope;
    kappa = kappa - step;
    found = select(is_wanted, RootEstimate<V>{kappa, df}, found);
    is_wanted = is_wanted && slope > 0.0 && kappa > spectrum.pole.high && abs(step) > search_tolerance * abs(kappa);
  }
  return found;
}

/// Proves:  where the ball claims anything, it holds a root that is right of the pole and has a positive slope.
/// Theorem: interval Newton.
/// Needs:   `value` to hold the function at `centre`, and `slope_on(X)` its derivative on X.
template <class V, class Slope>
FastBall<V> certify_rising_root(const SpectrumNumbers& spectrum, V centre, const FastBall<V>& value, V about_slope,
                                Slope slope_on) {
  const auto proof = certify_root(centre, rough(value), 1.0 / about_slope, [&](const RoughBall<V>& box) {
    return only_if(is_positive(box - rough(broadcast<V>(spectrum.pole))), slope_on(box));
  });
  return only_if(proof.holds && is_positive(proof.slope), proof.root);
}

/// Proves:  where the ball claims anything, it holds kappa, for every n and gamma in theirs.
/// Theorem: right of the pole gamma(kappa) is convex, so it meets a level at most once while rising.
/// Needs:   n > 0 where `is_wanted`.
template <class V>
FastBall<V> enclose_kappa(const SpectrumNumbers& spectrum, const FastBall<V>& n, const FastBall<V>& gamma,
                          Mask<V> is_wanted) {
  const V count = rough(n).mid;
  const V ridge = rough(gamma).mid;
  const Mask<V> is_below = is_wanted && ridge < 0.0;
  RootEstimate<V> found =
      search_positive_root<V>(spectrum, count, ridge, 2.0 * ridge, is_wanted && !is_below, [&](V kappa) {
        const V share = count * (ridge / kappa);
        return Both<V, V>{share, share};
      });
  if (any(is_below)) {
    // Above the rank, kappa is below gamma.
    const V start = blend(count > spectrum.rank.high, ridge, spectrum.mass / count);
    const auto tangent_at = [&](V kappa, const Both<V, V>& df) {
      return Both<V, V>{kappa * (1.0 - df.first / count) - ridge, 1.0 - df.second / count};
    };
    found = select(is_below, descend_to_root<V>(spectrum, start, is_below, tangent_at), found);
  }
  const SpectrumSums<V> sums(spectrum);
  const V centre = found.first;
  return only_if(is_wanted, certify_rising_root<V>(spectrum, centre, sums.gamma(FastBall<V>(centre), n) - gamma,
                                                   1.0 - found.second.second / count,
                                                   [&](const RoughBall<V>& box) { return sums.slope(box, rough(n)); }));
}

}  // namespace rmtcert::detail::fast
