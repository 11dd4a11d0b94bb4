// The finite matrices whose spectra tend to the laws. Each function draws one from a seed and returns all its
// eigenvalues in ascending order. It throws InputError if a matrix is too large, or overflows.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace rmtcert::sampling {

/// W is n1 x n0 and X is n0 x m, so that there are n1 eigenvalues.
struct Dimensions {
  std::size_t n0 = 0;
  std::size_t n1 = 0;
  std::size_t m = 0;
};

/// Y Y^T / m for Y = f(W X / sqrt(n0)), where `variance` is the product of the variances of the normal entries of
/// W and X. An Activation serves as f, and is called from several threads. An empty f is the identity.
[[nodiscard]] std::vector<double> sample_random_features(const Dimensions& dimensions, double variance,
                                                         const std::function<double(double)>& f, std::uint64_t seed);

/// The same for the Gaussian-equivalent model Y = sqrt(zeta) W X / sqrt(n0) + sqrt(delta) Z, with standard normal
/// W, X and Z. Its limit is the quartic law with eta = zeta + delta.
[[nodiscard]] std::vector<double> sample_gaussian_equivalent(const Dimensions& dimensions, double zeta, double delta,
                                                             std::uint64_t seed);

/// X^T X / n for n normal samples whose covariance has these eigenvalues, none negative.
[[nodiscard]] std::vector<double> sample_covariance(std::span<const double> population, std::size_t n,
                                                    std::uint64_t seed);

}  // namespace rmtcert::sampling
