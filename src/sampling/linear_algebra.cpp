// Fortran stores matrices column by column, so each routine here sees the transpose of a Matrix.
#include "sampling/linear_algebra.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/blas.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::sampling {
namespace {

using detail::Eigenvectors;
using detail::SerialBlas;

constexpr double one = 1;
constexpr double zero = 0;
constexpr int workspace_query = -1;

int to_int(std::size_t size) { return static_cast<int>(size); }

void require_finite(const Matrix& a) {
  if (std::ranges::all_of(a.entries(), [](double entry) { return std::isfinite(entry); })) return;
  throw InputError("the simulated matrix overflows double precision; rescale the model");
}

void require_convergence(bool has_converged) {
  if (!has_converged) throw UndecidedError("LAPACK's decomposition of the simulated matrix did not converge");
}

std::vector<double> diagonalise(Matrix& symmetric, Eigenvectors eigenvectors) {
  require_finite(symmetric);
  detail::Eigenvalues found = detail::solve_eigenproblem(symmetric.entries(), symmetric.rows(), eigenvectors);
  require_convergence(found.has_converged);
  return std::move(found.values);
}

}  // namespace

Matrix multiply(const Matrix& a, const Matrix& b, Transpose transpose) {
  constexpr std::size_t block_rows = 512;
  const bool flip_a = transpose == Transpose::first;
  const bool flip_b = transpose == Transpose::second;
  Matrix product(flip_a ? a.columns() : a.rows(), flip_b ? b.rows() : b.columns());
  const int inner = to_int(flip_a ? a.rows() : a.columns());
  if (inner == 0 || product.entries().empty()) return product;
  const int columns = to_int(product.columns());
  const int a_stride = to_int(a.columns());
  const int b_stride = to_int(b.columns());
  const SerialBlas serial;
  detail::parallel_for((product.rows() + block_rows - 1) / block_rows, [&](std::size_t block) {
    detail::check_interrupt();
    const std::size_t first = block * block_rows;
    const int rows = to_int(std::min(block_rows, product.rows() - first));
    const double* part = a.entries().data() + (flip_a ? first : first * a.columns());
    dgemm_(flip_b ? "T" : "N", flip_a ? "T" : "N", &columns, &rows, &inner, &one, b.entries().data(), &b_stride, part,
           &a_stride, &zero, product.row(first).data(), &columns, 1, 1);
  });
  return product;
}

Matrix smaller_gram(const Matrix& a, double divisor) {
  const std::size_t size = std::min(a.rows(), a.columns());
  Matrix gram(size, size);
  if (size == 0) return gram;
  const int order = to_int(size);
  const int inner = to_int(std::max(a.rows(), a.columns()));
  const int stride = to_int(a.columns());
  const double factor = 1 / divisor;
  const SerialBlas serial;
  dsyrk_("L", a.rows() == size ? "T" : "N", &order, &inner, &factor, a.entries().data(), &stride, &zero,
         gram.entries().data(), &order, 1, 1);
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) gram(i, j) = gram(j, i);
  }
  return gram;
}

std::optional<std::vector<double>> solve_shifted(Matrix symmetric, double shift, std::vector<double> b) {
  if (b.empty()) return b;
  for (std::size_t i = 0; i < b.size(); ++i) symmetric(i, i) += shift;
  const int order = to_int(b.size());
  const int right_sides = 1;
  int info = 0;
  const SerialBlas serial;
  dposv_("L", &order, &right_sides, symmetric.entries().data(), &order, b.data(), &order, &info, 1);
  if (info != 0) return std::nullopt;
  return b;
}

double rounding_level(std::size_t order, double epsilon, double norm) {
  return (4 + std::sqrt(static_cast<double>(order))) * epsilon * std::abs(norm);
}

std::vector<double> eigenvalues(Matrix symmetric) { return diagonalise(symmetric, Eigenvectors::not_wanted); }

EigenDecomposition eigen_decomposition(Matrix symmetric) {
  std::vector<double> values = diagonalise(symmetric, Eigenvectors::wanted);
  return {std::move(values), std::move(symmetric)};
}

SingularDecomposition singular_decomposition(Matrix a) {
  require_finite(a);
  const std::size_t size = std::min(a.rows(), a.columns());
  SingularDecomposition result{Matrix(a.rows(), size), std::vector<double>(size), Matrix(size, a.columns())};
  if (size == 0) return result;
  const int rows = to_int(a.rows());
  const int columns = to_int(a.columns());
  const int order = to_int(size);
  const SerialBlas serial;
  int info = 0;
  std::vector<double> work(1);
  std::vector<int> integer_work(8 * size);
  const auto call = [&](int work_size) {
    dgesdd_("S", &columns, &rows, a.entries().data(), &columns, result.values.data(), result.right.entries().data(),
            &columns, result.left.entries().data(), &order, work.data(), &work_size, integer_work.data(), &info, 1);
  };
  call(workspace_query);
  work.resize(static_cast<std::size_t>(work.front()));
  call(to_int(work.size()));
  require_convergence(info == 0);
  return result;
}

}  // namespace rmtcert::sampling
