// Gaussian integrals of functions that are analytic in a strip, by the trapezoidal rule. It needs several times fewer
// values than adaptive quadrature, all integrals share them, and in two dimensions its sum is a convolution.
//
// Theorem. Let W be analytic and at most M in the rectangle |Re t| <= T = (n + 1/2) h, |Im t| <= a, and let p be a
// normal density of deviation c, with a h <= 2 pi c^2. Then h times the sum of W p over the nodes j h, |j| <= n,
// differs from the integral of W p over [-T, T] by at most
//
//     M (2 exp(a^2 / 2c^2) / (exp(2 pi a / h) - 1) + 2 h (p(T) + p(-T)) / pi).
//
// The proof is in docs/proofs/activations.md.
#pragma once

#include <optional>

#include "activation/standardised.hpp"

namespace rmtcert::detail::activation {

/// E F(N), E[N F(N)] and E F(N)^2.
struct StandardMoments {
  Ball mean;
  Ball first;
  Ball square;
};

// Each is absent if a function has a kink, or its strip is so narrow that adaptive quadrature is cheaper.

[[nodiscard]] std::optional<StandardMoments> trapezoid_moments(Standardised& f);
/// E[F(X) G(Y)] for standard normals whose correlation is in [0, 1).
[[nodiscard]] std::optional<Ball> trapezoid_product(Standardised& f, Standardised& g, const Ball& correlation);

}  // namespace rmtcert::detail::activation
