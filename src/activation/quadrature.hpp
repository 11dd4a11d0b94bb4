// Gaussian integrals by Arb's integrator. Each is a sum of three parts: the stretches, where the integrand is
// analytic; the gaps around kinks, enclosed directly; and the tails, bounded by the Cauchy-Schwarz inequality.
#pragma once

#include <functional>

#include "activation/standardised.hpp"

namespace rmtcert::detail::activation {

struct Integral {
  Ball value;
  /// False if the budget of evaluations ran out, and not for want of precision. The value is still an enclosure.
  bool is_converged = true;
};

/// Real on the real line, and not finite on a ball unless it is analytic there.
using AnalyticFunction = std::function<ComplexBall(const ComplexBall&)>;

/// The integral over [0, 1], with no weight, aiming at an error of 2^-goal times `size`.
[[nodiscard]] Integral integrate_unit_interval(const AnalyticFunction& function, const Ball& size, int goal);

/// A second factor H of an integrand.
struct Factor {
  std::function<Ball(const Ball&)> real;
  AnalyticFunction analytic;
  Ball size;  ///< an estimate of its root mean square
  Ball norm;  ///< an upper bound on that
};

/// E[F(N) H(N)].
[[nodiscard]] Integral integrate(Standardised& f, const Factor& factor);
/// E[N^degree F(N)], for degree 0 or 1.
[[nodiscard]] Integral integrate(Standardised& f, int degree);
/// E[F(N) G(N)]. The two may be one object.
[[nodiscard]] Integral integrate_product(Standardised& f, Standardised& g);

}  // namespace rmtcert::detail::activation
