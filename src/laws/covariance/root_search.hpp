// An approximate root, trusted for nothing. kappa -> -gamma(kappa) maps the set of right roots one to one onto the
// upper half-plane, so the root can be followed down the vertical line from far above z to z itself.
#pragma once

#include "laws/covariance/sample.hpp"

namespace rmtcert::detail::covariance {

struct RootGuess {
  ComplexBall kappa;  ///< exact
  bool is_heading_for_axis;
};

/// Works at the precision of z, which has no negative imaginary part.
[[nodiscard]] RootGuess solve_root(const SampleEquation& sample, const ComplexBall& z);

}  // namespace rmtcert::detail::covariance
