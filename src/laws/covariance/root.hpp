// The right root of gamma(kappa) + z = 0: the only one with Im kappa < 0, or on the real axis its limit from above.
#pragma once

#include "laws/covariance/sample.hpp"

namespace rmtcert::detail::covariance {

struct Root {
  enum class Kind {
    unknown,
    real,        ///< z is real and outside the support, or on an edge or a cusp
    below_axis,  ///< Im kappa < 0
    unresolved,  ///< the ball holds the right root and another
  };

  Kind kind = Kind::unknown;
  ComplexBall kappa = ComplexBall::indeterminate();
};

/// Proves:  for every point of x, the right root at x + i imag lies in the ball returned. imag >= 0.
/// Theorem: interval Newton with a test of the branch; at a rational edge or cusp, an exact multiple root; and
///          beside one, Rouche's theorem. See "Which root" in docs/proofs/covariance.md.
[[nodiscard]] Root certify_right_root(const SampleEquation& sample, const Real& x, const Rational& imag, int bits);

/// Its first test alone, about any centre: unknown unless the right root is simple and is there. Im z >= 0.
[[nodiscard]] Root certify_simple_root(const SampleEquation& sample, const ComplexBall& z, const ComplexBall& centre);

/// MovableLaw::enclose_nearby, by the same theorems. The numbers are n and the eigenvalues.
[[nodiscard]] ComplexBall enclose_nearby_stieltjes(const SampleEquation& sample, const ComplexBall& z,
                                                   const Ball& factor);

}  // namespace rmtcert::detail::covariance
