// The effective ridge: kappa = gamma + kappa df_1 / n, where df_k is the sum of (lambda / (lambda + kappa))^k.
//
// Above the floor max(0, -lambda_min), g(kappa) = kappa (1 - df_1 / n) - gamma is convex, with slope 1 - df_2 / n.
// So if g(a) <= 0 <= g(b) and the slope at a is positive, [a, b] holds the only root with df_2 < n. That is the
// positive root when no eigenvalue is negative, and is what kappa means when one is.
#pragma once

#include <optional>
#include <span>

#include "exact.hpp"

namespace checker {

struct Eigenvalue {
  Q value;
  Q copies;
};

/// Summed by halves, which keeps the fractions short.
inline Q degrees_of_freedom(std::span<const Eigenvalue> spectrum, int k, const Q& kappa) {
  if (spectrum.size() > 1) {
    const std::size_t half = spectrum.size() / 2;
    return degrees_of_freedom(spectrum.first(half), k, kappa) + degrees_of_freedom(spectrum.subspan(half), k, kappa);
  }
  if (spectrum.empty() || spectrum[0].value == 0) return 0;
  const Q ratio = spectrum[0].value / (spectrum[0].value + kappa);
  return spectrum[0].copies * ratio * (k == 2 ? ratio : Q(1));
}

struct EffectiveRidge {
  Interval kappa;
  Interval df1;
  Interval df2;
};

class KappaEquation {
 public:
  KappaEquation(std::span<const Eigenvalue> spectrum, const Q& n, const Q& gamma)
      : spectrum_(spectrum), n_(n), gamma_(gamma), ceiling_(gamma) {
    for (const auto& [value, copies] : spectrum) {
      if (copies > 0) floor_ = std::max<Q>(floor_, -value);
      ceiling_ += abs(value) * copies / n;
    }
    ceiling_ += 2 * floor_;
  }

  /// Empty if this precision is too little. `hint` only shortens the search.
  [[nodiscard]] std::optional<EffectiveRidge> enclose(const Q& hint, long bits) const {
    // gamma = 0 means the limit, in which kappa vanishes if the rank is at most n.
    if (gamma_ == 0 && floor_ == 0 && df(1, 0) <= n_) return with_degrees({0, 0});
    const Q estimate = estimate_root(hint > floor_ && df(2, hint) < n_ ? hint : ceiling_, bits);
    const Q radius = (estimate - floor_) * power(2, -bits / 2);
    const auto [a, b] = around(estimate, radius);
    if (a <= floor_ || df(2, a) >= n_ || g(a) > 0 || g(b) < 0) return std::nullopt;
    const Q guess = simplest(a, b);
    return with_degrees(g(guess) == 0 ? Interval{guess, guess} : Interval{a, b});
  }

 private:
  [[nodiscard]] Q df(int k, const Q& kappa) const { return degrees_of_freedom(spectrum_, k, kappa); }
  [[nodiscard]] Q g(const Q& kappa) const { return kappa * (1 - df(1, kappa) / n_) - gamma_; }

  /// Newton's method, cut to `bits` at each step. Trusted for nothing.
  [[nodiscard]] Q estimate_root(Q kappa, long bits) const {
    for (long step = 0; step < bits && kappa > floor_; ++step) {
      const Q slope = 1 - df(2, kappa) / n_;
      if (slope <= 0) break;
      const Q correction = g(kappa) / slope;
      kappa = Q(mpf_class(kappa - correction, bits));
      if (abs(correction) < (kappa - floor_) * power(2, -bits / 2)) break;
    }
    return kappa;
  }

  /// Each term of df_2 falls as kappa grows, and the equation itself gives df_1 = n (1 - gamma / kappa).
  [[nodiscard]] EffectiveRidge with_degrees(const Interval& kappa) const {
    const auto df1 = [&](const Q& at) { return at == 0 ? df(1, 0) : Q(n_ * (1 - gamma_ / at)); };
    return {kappa, {df1(kappa.lower), df1(kappa.upper)}, {df(2, kappa.upper), df(2, kappa.lower)}};
  }

  std::span<const Eigenvalue> spectrum_;
  Q n_;
  Q gamma_;
  Q floor_ = 0;
  Q ceiling_;  ///< where the search starts, above the root
};

}  // namespace checker
