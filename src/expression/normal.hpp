// The far tail of the normal distribution, with density phi and distribution function Phi, through Mills' ratio
//
//     M(t) = Phi(-t) / phi(t) = integral over s > 0 of exp(-t s - s^2 / 2).
//
// On a complex ball, a finite result proves that a formula which is right on the real line is analytic there.
#pragma once

#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail::expression {

/// 1 / M(t). The real forms are loose on a wide ball: evaluate at its ends, as both functions increase.
[[nodiscard]] Ball hazard(const Ball& t);
[[nodiscard]] ComplexBall hazard(const ComplexBall& t);
[[nodiscard]] double hazard(double t);

/// log Phi(t).
[[nodiscard]] Ball lognormcdf(const Ball& t);
[[nodiscard]] ComplexBall lognormcdf(const ComplexBall& t);
[[nodiscard]] double lognormcdf(double t);

[[nodiscard]] ComplexBall complementary_error(const ComplexBall& z);

}  // namespace rmtcert::detail::expression
