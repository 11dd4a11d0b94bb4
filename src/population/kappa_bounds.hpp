// The searches behind KappaEquation. Each step of each is a proved bound (docs/proofs/kappa.md).
#pragma once

#include "population/ridge_map.hpp"

namespace rmtcert::detail {

/// Proves:  the only positive root lies in the ball returned, which is wide if `bits` are too few.
/// Needs:   no negative eigenvalue, and gamma > 0 or n < rank.
/// Theorem: the two tangents. h = 1 - gamma / kappa - df1 / n is concave in kappa and convex in 1 / kappa. So
///          at any kappa > 0, with e = h / (kappa h'), the root is at least kappa (1 - e), and if e > -1 it is at
///          most kappa / (1 + e).
[[nodiscard]] Ball enclose_positive_root(const SpectralSums& sums, const Rational& n, const Ball& gamma, int bits);

/// gamma(kappa) for any population without negative eigenvalues, on a ball.
using RidgeFunction = std::function<RidgeValues<Ball>(const Ball& kappa)>;

/// The same theorem for any such function, given that the root is at most `ceiling`. A positive ball also proves that
/// there is a positive root.
[[nodiscard]] Ball enclose_root_below(const RidgeFunction& map, const Ball& gamma, const Ball& ceiling, int bits);

struct RootPastPole {
  Truth exists = Truth::unknown;
  Ball kappa = Ball::indeterminate();
  Ball bound;  ///< where the search ended: no root is further right
};

/// Proves:  for every point of n and gamma, that the root with kappa > -least eigenvalue and df2 < n lies in the
///          ball returned; or that there is no such root.
/// Needs:   a negative eigenvalue.
/// Theorem: gamma(kappa) is convex there, so it meets a level at most once while rising, and no root lies right of
///          the zero of a rising tangent. Existence is by interval Newton, with a positive slope on the box.
[[nodiscard]] RootPastPole certify_root_past_pole(const SpectralSums& sums, const Real& n, const Real& gamma, int bits);

/// The same theorem for a negative ridge. `ridgeless` holds the root at gamma = 0, or is exactly 0 if n is at least the
/// rank. No root is left of `pole`. Throws InputError, with the least ridge, where it is proved that there is none.
[[nodiscard]] RootPastPole certify_negative_ridge(const RidgeFunction& map, const Ball& n, const Ball& gamma,
                                                  const Ball& pole, const Ball& ridgeless);

}  // namespace rmtcert::detail
