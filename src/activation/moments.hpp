// The best affine fit to f(Z), for Gaussian Z of mean m and variance v:
//
//     f(Z) = mean + slope (Z - m) + a remainder that is uncorrelated with Z and has variance `residual`.
#pragma once

#include "activation/quadrature.hpp"

namespace rmtcert::detail::activation {

struct Gaussian {
  Ball mean;
  Ball variance;
};

struct Moments {
  Ball mean = Ball::indeterminate();
  Ball slope = Ball::indeterminate();
  Ball variance = Ball::indeterminate();  ///< of f(Z)
  Ball residual = Ball::indeterminate();  ///< variance - slope^2 v
  bool is_converged = true;               ///< false if quadrature ran out of its budget
};

/// Holds for every mean and variance in their balls. Zeros that follow from the structure of f are exact. A
/// variance of exactly zero gives the value f(m) and a slope of zero. Throws InputError if f is not proved
/// square-integrable at this variance, and BeyondReach if quadrature cannot give so many bits.
[[nodiscard]] Moments enclose_moments(const ActivationModel& model, const Gaussian& z, int bits);

/// E f(mean + scale N) alone, to the goal of `whole` and against its size. The scale must be positive, and small enough
/// for f to be square-integrable.
[[nodiscard]] Integral enclose_mean(const ActivationModel& model, const Ball& mean, const Ball& scale,
                                    const Standardised& whole);

/// Throws that InputError.
void require_square_integrable(const ActivationModel& model, const Ball& variance);

/// Between 2^-limit and 2^limit, where the limit keeps a ball's bounds printable as rationals. A smaller ball is
/// widened, and a larger one is given up.
[[nodiscard]] Ball within_range(Ball x);

}  // namespace rmtcert::detail::activation
