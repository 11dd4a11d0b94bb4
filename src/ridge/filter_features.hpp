// The root for random features in the fast arithmetic. Both kappa and gamma are explicit in nu, so nu is the unknown,
// and no root is nested in another.
#pragma once

#include "population/filter_kappa.hpp"
#include "ridge/filter_pass.hpp"

namespace rmtcert::detail::fast {

/// gamma(nu), from the inputs' df1.
template <class B>
[[nodiscard]] B ridge_in_nu(const FeatureFormulas<B>& map, const B& n, const B& nu, const B& df1) {
  return map.kappa(nu, df1) * (B(1) - map.df1(nu, df1) / n);
}

/// Its derivative is the product of these two: kappa' and D.
template <class B>
[[nodiscard]] Both<B, B> slopes_in_nu(const FeatureFormulas<B>& map, const B& n, const B& nu, const B& df1,
                                      const B& df2) {
  const FeatureSumsOf<B> at = map.sums(map.kappa(nu, df1), nu, df1, df2, map.n1 - df2);
  return {at.rate, B(1) - at.df2 / n};
}

/// With m the lesser of n and n1, and w = m - DF1, the equation is w (w + |n - n1|) = n gamma / (a nu). Solved for w,
/// it has the shape of the equation of a list.
template <class V>
RootEstimate<V> search_nu(const SpectrumNumbers& spectrum, const FeatureFormulas<V>& map, V n, V gamma,
                          Mask<V> is_wanted) {
  const V fewer = blend(n < map.n1, n, map.n1);
  const V gap = abs(n - map.n1);
  const V floor = map.delta / map.a;
  const V pull = n * gamma / map.a;
  const Mask<V> is_below = is_wanted && gamma < 0.0;
  const auto share_at = [&](V nu) {
    const V product = pull / nu;
    const V root = blend(product > 0.0, sqrt(gap * gap + 4.0 * product), V(1.0));
    return Both<V, V>{floor / nu + 2.0 * product / (gap + root), floor / nu + product / root};
  };
  const V most = 4.0 * (floor + 4.0 * pull / fewer) / fewer;
  const RootEstimate<V> found =
      search_positive_root<V>(spectrum, fewer, map.inner_ridge(gamma), most, is_wanted && !is_below, share_at);
  if (!any(is_below)) return found;
  const auto tangent_at = [&](V nu, const Both<V, V>& df) {
    const auto [rate, slope] = slopes_in_nu(map, n, nu, df.first, df.second);
    return Both<V, V>{ridge_in_nu(map, n, nu, df.first) - gamma, rate * slope};
  };
  return select(is_below, descend_to_root<V>(spectrum, (spectrum.mass + floor) / fewer, is_below, tangent_at), found);
}

/// Proves:  where the ball claims anything, it holds the nu of the features' root, for every n and gamma in theirs.
/// Theorem: where nu > 0 and kappa' > 0, nu is the inputs' root and kappa is right of the features' poles. There
///          gamma(kappa) is convex, so it meets a level at most once with D > 0.
/// Needs:   n > 0 where `is_wanted`.
template <class V>
FastBall<V> enclose_nu(const InputNumbers& inputs, const FeatureFormulas<FastBall<V>>& map, const FastBall<V>& n,
                       const FastBall<V>& gamma, Mask<V> is_wanted) {
  using Fine = FastBall<V>;
  const FeatureFormulas<RoughBall<V>> coarse{rough(map.n1), rough(map.a), rough(map.delta)};
  const FeatureFormulas<V> plain{coarse.n1.mid, coarse.a.mid, coarse.delta.mid};
  const V count = rough(n).mid;
  const auto [centre, df] = search_nu<V>(inputs.spectrum, plain, count, rough(gamma).mid, is_wanted);
  const Both<V, V> about = slopes_in_nu(plain, count, centre, df.first, df.second);
  const Fine df1 = SpectrumSums<V>(inputs.spectrum).df1(Fine(centre));
  const Fine value = ridge_in_nu(map, n, Fine(centre), df1) - gamma;
  const auto slope_on = [&](const RoughBall<V>& box) {
    const auto sums = input_sums<V, Depth::degrees>(inputs, box);
    const auto [rate, slope] = slopes_in_nu(coarse, rough(n), box, sums.df1, sums.df2);
    return only_if(is_positive(box) && is_positive(rate), rate * slope);
  };
  return only_if(is_wanted,
                 certify_rising_root<V>(inputs.spectrum, centre, value, about.first * about.second, slope_on));
}

}  // namespace rmtcert::detail::fast
