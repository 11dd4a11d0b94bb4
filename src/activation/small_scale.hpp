// Gaussian integrals at a scale s so small that f is a short polynomial wherever the Gaussian has any weight.
// Quadrature would lose the variance, of order s^2, in the mean square, and pay dearly for the extra bits.
//
// Let the formula of f on each side of the mean m be analytic and at most M in the disc of radius R about m, and let
// q = s / R. By Cauchy's estimate the Taylor coefficients of F(t) = f(m + s t) have |a_k| <= M q^k. With P the first
// n terms, |F - P| <= 2 M (2 q |t|)^n where 2 q |t| <= 1, and |P| has that bound elsewhere. As E N^(2n) <= n^n, the
// root mean square of F(N) - P(N) is at most 2 M (2 q sqrt(n))^n plus that of F's tails.
#pragma once

#include <optional>

#include "activation/closed_forms.hpp"

namespace rmtcert::detail::activation {

/// Absent unless the variance is positive and tiny, and those hypotheses are proved. It works at the precision of
/// `variance`.
[[nodiscard]] std::optional<RawMoments> small_scale_moments(const ActivationModel& model, const Ball& mean,
                                                            const Ball& variance);

/// The bits that cancel at this variance v: the residual can be of order v^3, beside a mean square of order 1.
[[nodiscard]] int cancelling_bits(const Ball& variance);

}  // namespace rmtcert::detail::activation
