// E[F(X) G(Y)] at a high correlation rho, where a series would need too many terms. With c^2 = 1 - rho^2 it is
// E[F(X) H(X)], for the entire function H(x) = E G(rho x + c N). The integrator needs a bound on H off the real line.
//
// Theorem. Let z = x + iy, eta = |rho y|, and let B bound the root mean square of G(rho x + c N). Then
// |H(z)| <= B exp(eta^2 / 2c^2). If also G is analytic and at most M where the real part is within 2 eta of rho x and
// the imaginary part is at most eta in size, then |H(z)| <= B + 3 M / 2.
//
// So the rule is fine only near the kinks of G. The proof is in docs/proofs/networks.md.
#pragma once

#include "network/cross_residual.hpp"

namespace rmtcert::detail::network {

/// The correlation must be within (-1, 1).
[[nodiscard]] Integral nested_product(const Neuron& f, const Neuron& g, const Ball& correlation, int bits);

}  // namespace rmtcert::detail::network
