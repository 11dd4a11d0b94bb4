// Jointly Gaussian features and labels, in the eigenbasis of Omega. With z and e standard normal,
//
//     x_i = sqrt(lambda_i) z_i,     y = b . z + s e,
//
// where b_i = E[x_i y] / sqrt(lambda_i), and s^2 = E y^2 - |b|^2 is all that no linear fit can learn. Ridge
// regression commutes with rotations, so nothing is lost in this basis, and weights w have the exact error
// s^2 + sum of (b_i - sqrt(lambda_i) w_i)^2.
#pragma once

#include <span>
#include <vector>

#include "rmtcert/population/dense.hpp"
#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/labels.hpp"
#include "sampling/random.hpp"
#include "sampling/ridge_fit.hpp"

namespace rmtcert::sampling {

/// Only the positive eigenvalues are kept.
struct GaussianPopulation {
  std::vector<double> deviations;  ///< sqrt(lambda_i)
  std::vector<double> signal;      ///< b_i
  double residual_variance = 0;    ///< s^2

  [[nodiscard]] Dataset draw(std::size_t n, Random& random) const;
  [[nodiscard]] double error(std::span<const double> weights) const;
};

// The labels must fit the population, as Ridge's constructor checks. Both throw InputError if no distribution has
// these second moments. A matrix's eigenvalues at the level of rounding count as zeros.
[[nodiscard]] GaussianPopulation gaussian_population(const Spectrum& spectrum, const Labels& labels);
[[nodiscard]] GaussianPopulation gaussian_population(const DenseCovariance& covariance, const Labels& labels);

/// The samples behind DenseCovariance::of_features, centred and cut to a rank as it is.
[[nodiscard]] Dataset observed_dataset(const DenseCovariance& covariance, const ObservedLabels& labels);

/// Each eigenvalue as often as it occurs. Throws InputError if they are too many, or not of moderate size.
[[nodiscard]] std::vector<double> listed_eigenvalues(const Spectrum& spectrum);

}  // namespace rmtcert::sampling
