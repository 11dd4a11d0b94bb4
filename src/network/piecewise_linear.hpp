// The cross term of piecewise-linear activations, whose Hermite series converge too slowly to use. Such a function
// of a standard normal t is affine, plus ramps max(t - h, 0) and steps [t > h]. The covariance of any two of these
// is a closed form in the orthant probability P(X > h, Y > k).
#pragma once

#include "network/cross_residual.hpp"

namespace rmtcert::detail::network {

/// R(rho), for a ball within (-1, 1).
[[nodiscard]] Integral piecewise_linear_residual(const Neuron& f, const Neuron& g, const Ball& correlation, int bits);

/// An upper bound on the root of the sum over k >= 2 of f_k^2 (1 - r^k), where gap = 1 - r is in [0, 1].
[[nodiscard]] Ball piecewise_linear_decorrelation(const Neuron& f, const Ball& gap);

}  // namespace rmtcert::detail::network
