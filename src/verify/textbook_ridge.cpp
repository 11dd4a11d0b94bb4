#include "verify/textbook_ridge.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>

#include "sampling/matrix.hpp"

namespace rmtcert::verify {
namespace {

constexpr int most_steps = 10'000;

double degrees_of_freedom(const RidgeProblem& problem, double kappa, int order) {
  double sum = 0;
  for (const double eigenvalue : problem.eigenvalues) {
    const double share = eigenvalue / (eigenvalue + kappa);
    sum += order == 1 ? share : share * share;
  }
  return sum;
}

double upper_bound_on_kappa(const RidgeProblem& problem) {
  return problem.gamma + std::accumulate(problem.eigenvalues.begin(), problem.eigenvalues.end(), 0.0) / problem.n;
}

double denominator(const RidgeProblem& problem, double kappa) {
  return 1 - degrees_of_freedom(problem, kappa, 2) / problem.n;
}

}  // namespace

KappaEstimate kappa_by_iteration(const RidgeProblem& problem) {
  constexpr double tolerance = 1e-12;
  double kappa = upper_bound_on_kappa(problem);
  for (int step = 0; step < most_steps; ++step) {
    const double previous = kappa;
    kappa = problem.gamma + kappa * degrees_of_freedom(problem, kappa, 1) / problem.n;
    if (std::abs(kappa - previous) < tolerance) return {kappa, true};
  }
  return {kappa, false};
}

KappaEstimate kappa_by_bracketing(const RidgeProblem& problem) {
  const auto h = [&](double kappa) {
    return 1 - problem.gamma / kappa - degrees_of_freedom(problem, kappa, 1) / problem.n;
  };
  const double lower = std::max(problem.gamma, std::numeric_limits<double>::min()),
               upper = upper_bound_on_kappa(problem);
  const double at_lower = h(lower), at_upper = h(upper);
  if (!(at_lower < 0)) return {lower, true};
  if (!(at_upper > 0)) return {upper, true};
  std::uintmax_t steps = most_steps;
  const auto [left, right] = boost::math::tools::toms748_solve(h, lower, upper, at_lower, at_upper,
                                                               boost::math::tools::eps_tolerance<double>(), steps);
  return {std::midpoint(left, right), steps < most_steps};
}

double error_by_general_form(const RidgeProblem& problem, std::span<const double> theta, double noise) {
  const double kappa = kappa_by_bracketing(problem).kappa;
  double label_variance = noise, explained = 0;
  for (std::size_t i = 0; i < theta.size(); ++i) {
    const double eigenvalue = problem.eigenvalues[i], c = eigenvalue * theta[i];
    label_variance += theta[i] * c;
    explained += c * c * (eigenvalue + 2 * kappa) / ((eigenvalue + kappa) * (eigenvalue + kappa));
  }
  return (label_variance - explained) / denominator(problem, kappa);
}

double error_by_linear_form(const RidgeProblem& problem, std::span<const double> theta, double noise) {
  const double kappa = kappa_by_bracketing(problem).kappa;
  double unexplained = noise;
  for (std::size_t i = 0; i < theta.size(); ++i) {
    const double eigenvalue = problem.eigenvalues[i], shrunk = theta[i] * (kappa / (eigenvalue + kappa));
    unexplained += eigenvalue * shrunk * shrunk;
  }
  return unexplained / denominator(problem, kappa);
}

Eigenbasis diagonalise(std::vector<double> matrix, std::span<const double> theta) {
  const auto [values, vectors, has_converged] = sampling::eigen_decomposition(sampling::as_rows(matrix, theta.size()));
  Eigenbasis basis{.eigenvalues = values};
  for (std::size_t i = 0; i < theta.size(); ++i) {
    basis.theta.push_back(std::inner_product(theta.begin(), theta.end(), vectors.row(i).begin(), 0.0));
  }
  return basis;
}

}  // namespace rmtcert::verify
