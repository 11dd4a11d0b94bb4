#include "sampling/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::sampling {
namespace {

Matrix finite(Matrix a) {
  if (std::ranges::all_of(entries_of(a), [](double entry) { return std::isfinite(entry); })) return a;
  throw InputError("the simulated matrix overflows double precision; rescale the model");
}

template <class Decomposition>
Decomposition converged(Decomposition result) {
  if (!result.has_converged) throw UndecidedError("LAPACK's decomposition of the simulated matrix did not converge");
  return result;
}

}  // namespace

void require_drawable(std::size_t rows, std::size_t columns, std::string_view name) {
  if (rows <= max_entries / std::max<std::size_t>(columns, 1)) return;
  throw InputError(
      fmt::format("{} would be {} by {}, and a simulation draws at most {} entries (8192 by 8192) in a matrix", name,
                  rows, columns, max_entries));
}

Matrix select_rows(const Matrix& a, std::span<const std::size_t> indices) { return a(indices, Eigen::indexing::all); }

std::vector<double> column_means(const Matrix& a) {
  // The differences from the first row are what is summed.
  Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(a.cols());
  for (Eigen::Index i = 1; i < a.rows(); ++i) sum += a.row(i) - a.row(0);
  sum = a.row(0) + sum / static_cast<double>(a.rows());
  return {sum.begin(), sum.end()};
}

void scale_columns(Matrix& a, std::span<const double> factors) {
  a.array().rowwise() *= Eigen::RowVectorXd::Map(factors.data(), a.cols()).array();
}

void subtract_from_rows(Matrix& a, std::span<const double> offsets) {
  a.rowwise() -= Eigen::RowVectorXd::Map(offsets.data(), a.cols());
}

Matrix smaller_gram(const Matrix& a, double divisor) {
  return detail::gram(a, a.rows() <= a.cols() ? Transpose::second : Transpose::first, 1 / divisor);
}

double rounding_level(std::size_t order, double epsilon, double norm) {
  return (4 + std::sqrt(static_cast<double>(order))) * epsilon * std::abs(norm);
}

std::vector<double> eigenvalues(Matrix symmetric) {
  return converged(detail::solve_eigenproblem(finite(std::move(symmetric)), detail::Eigenvectors::not_wanted)).values;
}

EigenDecomposition eigen_decomposition(Matrix symmetric) {
  return converged(detail::solve_eigenproblem(finite(std::move(symmetric))));
}

detail::SingularDecomposition singular_decomposition(Matrix a) {
  return converged(detail::solve_singular_values(finite(std::move(a))));
}

}  // namespace rmtcert::sampling
