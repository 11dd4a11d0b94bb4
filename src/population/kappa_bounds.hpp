// The two searches behind KappaEquation. Each step of each is a proved bound (docs/proofs/kappa.md).
#pragma once

#include "population/spectral_sums.hpp"

namespace rmtcert::detail {

/// Proves:  the only positive root lies in the ball returned, which is wide if `bits` are too few.
/// Needs:   no negative eigenvalue, and gamma > 0 or n < rank.
/// Theorem: the two tangents. h = 1 - gamma / kappa - df1 / n is concave in kappa and convex in 1 / kappa. So
///          at any kappa > 0, with e = h / (kappa h'), the root is at least kappa (1 - e), and if e > -1 it is at
///          most kappa / (1 + e).
[[nodiscard]] Ball enclose_positive_root(const SpectralSums& sums, const Rational& n, const Rational& gamma, int bits);

struct RootPastPole {
  Truth exists = Truth::unknown;
  Ball kappa = Ball::indeterminate();
};

/// Proves:  for every point of n and gamma, that the root with kappa > -least eigenvalue and df2 < n lies in the
///          ball returned; or that there is no such root.
/// Needs:   a negative eigenvalue.
/// Theorem: gamma(kappa) is convex there, so it meets a level at most once while rising, and no root lies right of
///          the zero of a rising tangent. Existence is by interval Newton, with a positive slope on the box.
[[nodiscard]] RootPastPole certify_root_past_pole(const SpectralSums& sums, const Real& n, const Real& gamma, int bits);

}  // namespace rmtcert::detail
