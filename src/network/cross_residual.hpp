// What two activations of correlated Gaussians share beyond their affine fits. With f_k and g_k their coefficients
// in the orthonormal Hermite polynomials, and rho the correlation, Mehler's formula gives it as
//
//     R(rho) = Cov(f(Z), g(Z')) - slope slope' Cov(Z, Z') = sum over k >= 2 of rho^k f_k g_k.
#pragma once

#include "activation/moments.hpp"
#include "activation/quadrature.hpp"

namespace rmtcert::detail::network {

using activation::Integral;

/// An activation with its Gaussian input.
struct Neuron {
  const ActivationModel* model = nullptr;
  activation::Gaussian input;
  activation::Moments moments;

  [[nodiscard]] Ball scale() const { return sqrt(input.variance); }
  [[nodiscard]] activation::Standardised standardised(int goal, int direction = 1) const {
    return {*model, input.mean, scale() * direction, goal};
  }
};

/// Holds R(rho) for every rho of the ball that is in [-1, 1].
[[nodiscard]] Integral cross_residual(const Neuron& f, const Neuron& g, const Ball& correlation, int bits);

}  // namespace rmtcert::detail::network
