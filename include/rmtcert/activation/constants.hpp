#pragma once

#include "rmtcert/numeric/real.hpp"

namespace rmtcert {

/// The Gaussian integrals of an activation f at a scale s, for N standard normal. Each is exact where it is
/// proved rational; in particular `zeta.is_zero()` and `delta.is_zero()` say that those zeros are proved.
struct ActivationConstants {
  Real mean;   ///< E f(sN)
  Real eta;    ///< Var f(sN), which is positive
  Real zeta;   ///< (E[N f(sN)])^2
  Real delta;  ///< eta - zeta, which is never negative
};

}  // namespace rmtcert
