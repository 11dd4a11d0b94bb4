// The coefficients E[F(N) h_k(N)] of a function in the orthonormal Hermite polynomials h_k = He_k / sqrt(k!).
//
// Arb's integrator gives one integral a call. Here thousands share their nodes, so Gauss-Legendre rules are
// applied directly, with two bounds:
//  - Cramer's inequality and the addition formula give |h_k(x + iy)| <= 1.09 exp(x^2 / 4 + sqrt(k) |y|).
//  - If a function is analytic and at most M in the Bernstein ellipse of [-1, 1] with parameter 4, then the rule
//    with n >= 2 nodes errs by at most (64 / 15) M 4^(2 - 2n) / (4^2 - 1), which is less than M 16^(1 - n).
#pragma once

#include <vector>

#include "activation/standardised.hpp"

namespace rmtcert::detail::network {

struct HermiteCoefficients {
  std::vector<Ball> values;  ///< for k from 0 to the degree asked for
  bool is_converged = true;  ///< false if the budget ran out; the values are still enclosures
};

[[nodiscard]] HermiteCoefficients hermite_coefficients(activation::Standardised& f, long degree);

/// An estimate of the least n with |rho|^n < 2^-bits, for |rho| < 1.
[[nodiscard]] double mehler_terms(const Ball& rho, int bits);

}  // namespace rmtcert::detail::network
