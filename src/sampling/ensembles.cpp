#include "sampling/ensembles.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "sampling/matrix.hpp"
#include "sampling/random.hpp"

namespace rmtcert::sampling {
namespace {

enum Stream : std::uint64_t { weights, inputs, noise };

/// The eigenvalues of a^T a / divisor or a a^T / divisor, with zeros to make `count` of them.
std::vector<double> gram_spectrum(const Matrix& a, std::size_t divisor, std::size_t count) {
  constexpr std::string_view task = "eigenvalues of the sample";
  detail::report_progress(task, 0, 2);
  Matrix gram = smaller_gram(a, static_cast<double>(divisor));
  detail::report_progress(task, 1, 2);
  std::vector<double> spectrum = eigenvalues(std::move(gram));
  detail::report_progress(task, 2, 2);
  spectrum.resize(count);
  std::ranges::sort(spectrum);
  return spectrum;
}

/// W X / sqrt(n0), whose entries have this variance.
Matrix draw_preactivations(const Dimensions& dimensions, double variance, std::uint64_t seed) {
  const auto [n0, n1, m] = dimensions;
  require_drawable(n1, n0, "W (n1 by n0)");
  require_drawable(n0, m, "X (n0 by m)");
  require_drawable(n1, m, "Y (n1 by m)");
  const Matrix w = Random(seed, weights).normal_matrix(n1, n0, std::sqrt(variance / static_cast<double>(n0)));
  return multiply(w, Random(seed, inputs).normal_matrix(n0, m));
}

}  // namespace

std::vector<double> sample_random_features(const Dimensions& dimensions, double variance,
                                           const std::function<double(double)>& f, std::uint64_t seed) {
  Matrix y = draw_preactivations(dimensions, variance, seed);
  if (f) {
    detail::parallel_for(y.rows(), [&](std::size_t i) {
      detail::check_interrupt();
      for (double& entry : y.row(static_cast<Eigen::Index>(i))) entry = f(entry);
    });
  }
  return gram_spectrum(y, dimensions.m, dimensions.n1);
}

std::vector<double> sample_gaussian_equivalent(const Dimensions& dimensions, double zeta, double delta,
                                               std::uint64_t seed) {
  Matrix y = draw_preactivations(dimensions, zeta, seed);
  Random random(seed, noise);
  const double deviation = std::sqrt(delta);
  for (double& entry : entries_of(y)) entry += deviation * random.normal();
  return gram_spectrum(y, dimensions.m, dimensions.n1);
}

std::vector<double> sample_covariance(std::span<const double> population, std::size_t n, std::uint64_t seed) {
  std::vector<double> deviations;
  for (const double eigenvalue : population) {
    if (eigenvalue > 0) deviations.push_back(std::sqrt(eigenvalue));
  }
  require_drawable(n, deviations.size(), "X (n by the population's rank)");
  Matrix x = Random(seed, inputs).normal_matrix(n, deviations.size());
  scale_columns(x, deviations);
  return gram_spectrum(x, n, population.size());
}

}  // namespace rmtcert::sampling
