// The edges of the support are the values of x = -gamma(kappa) where df2(kappa) = n. Between two poles df2 is
// convex and df2^(-1/2) is concave, so Newton's method on the latter, started beside a pole, never passes a root.
#pragma once

#include "laws/covariance/sample.hpp"

namespace rmtcert::detail::covariance {

/// One side of the pole at minus an eigenvalue.
struct Flank {
  std::size_t group;
  int direction;  ///< +1 towards greater kappa, where the left edge of a bulk lies; -1 for a right edge
};

struct EdgeProof {
  Truth exists = Truth::unknown;
  Ball kappa = Ball::indeterminate();  ///< holds no other root of df2 = n
  Ball x = Ball::indeterminate();
  Ball start;  ///< an exact point with no root between it and the pole, from which to go on with more bits
};

/// Proves:  the first root of df2 = n on this flank is simple and lies in `kappa`, and its edge lies in `x`; or
///          that df2 > n all the way to the next pole. A double root, which is a cusp, is never settled here.
/// Theorem: the concavity above for absence, and interval Newton for existence. See docs/proofs/covariance.md.
[[nodiscard]] EdgeProof certify_edge(const SampleEquation& sample, const Flank& flank, int bits);
/// The same edge to more bits, or the proof given if that fails.
[[nodiscard]] EdgeProof refine_edge(const SampleEquation& sample, const Flank& flank, const EdgeProof& proof, int bits);

/// A cheap test. True only if df2 > n between the poles of this group and the next.
[[nodiscard]] bool is_plainly_without_gap(const SampleEquation& sample, std::size_t group, int bits);

}  // namespace rmtcert::detail::covariance
