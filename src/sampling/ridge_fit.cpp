#include "sampling/ridge_fit.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>

#include "numeric/supervision.hpp"
#include "sampling/matrix.hpp"

namespace rmtcert::sampling {
namespace {

/// v^T a.
std::vector<double> combine_rows(const std::vector<double>& v, const Matrix& a) {
  const Matrix product = multiply(as_rows(v, v.size()), a);
  return {entries_of(product).begin(), entries_of(product).end()};
}

/// The normal equations, in the smaller of their two forms, are many times cheaper than singular values. They square
/// the condition number, so they serve only ridges that keep it moderate, and only a few at a time.
std::optional<Matrix> fit_by_cholesky(const Dataset& training, std::span<const double> gammas) {
  constexpr std::size_t most_ridges = 32;
  constexpr double worst_condition = 1e9;
  const Matrix& x = training.features;
  const auto n = static_cast<double>(training.size());
  const double trace = std::inner_product(entries_of(x).begin(), entries_of(x).end(), entries_of(x).begin(), 0.0) / n;
  if (gammas.size() > most_ridges || std::ranges::min(gammas) <= trace / worst_condition) return std::nullopt;

  const bool is_dual = x.rows() <= x.cols();
  const Matrix gram = smaller_gram(x, n);
  const std::vector<double> right_side = is_dual ? training.labels : combine_rows(training.labels, x);
  Matrix solutions(gammas.size(), right_side.size());
  for (Eigen::Index k = 0; k < solutions.rows(); ++k) {
    detail::check_interrupt();
    const auto solution = detail::solve_shifted(gram, gammas[k], right_side);
    if (!solution) return std::nullopt;
    std::ranges::transform(*solution, solutions.row(k).begin(), [n](double entry) { return entry / n; });
  }
  return is_dual ? multiply(solutions, x) : solutions;
}

Matrix fit_by_singular_values(const Dataset& training, std::span<const double> gammas) {
  const auto [left, values, right, has_converged] = singular_decomposition(training.features);
  const std::vector<double> projections = combine_rows(training.labels, left);
  const auto n = static_cast<double>(training.size());
  const double noise = std::max(n, static_cast<double>(right.cols())) * std::numeric_limits<double>::epsilon();
  Matrix coefficients = Matrix::Zero(std::ssize(gammas), std::ssize(values));
  for (Eigen::Index j = 0; j < std::ssize(values) && values[j] > noise * values.front(); ++j) {
    for (Eigen::Index k = 0; k < std::ssize(gammas); ++k) {
      coefficients(k, j) = projections[j] / (values[j] + n * gammas[k] / values[j]);
    }
  }
  return multiply(coefficients, right);
}

}  // namespace

Dataset Dataset::select(std::span<const std::size_t> indices) const {
  Dataset selected{select_rows(features, indices), {}};
  for (const std::size_t index : indices) selected.labels.push_back(labels[index]);
  return selected;
}

void Dataset::centre() {
  subtract_from_rows(features, column_means(features));
  const double mean = column_means(as_rows(labels, 1)).front();
  for (double& label : labels) label -= mean;
}

Matrix fit_ridge(const Dataset& training, std::span<const double> gammas) {
  std::optional<Matrix> weights = fit_by_cholesky(training, gammas);
  return weights ? std::move(*weights) : fit_by_singular_values(training, gammas);
}

Matrix squared_errors(const Dataset& data, const Matrix& weights) {
  Matrix errors = multiply(data.features, weights, Transpose::second);
  for (Eigen::Index i = 0; i < errors.rows(); ++i) {
    for (double& entry : errors.row(i)) entry = (entry - data.labels[i]) * (entry - data.labels[i]);
  }
  return errors;
}

}  // namespace rmtcert::sampling
