// Matrices of doubles for sampled figures: their limits, and the decompositions with the checks that a simulation
// needs. Nothing computed here is proved.
#pragma once

#include <string_view>

#include "numeric/lapack.hpp"

namespace rmtcert::sampling {

using Matrix = detail::DoubleMatrix;
using detail::as_rows;
using detail::EigenDecomposition;
using detail::entries_of;
using detail::multiply;
using detail::Transpose;

/// The most entries that a simulation puts in one matrix: 8192 by 8192, or half a gibibyte.
constexpr std::size_t max_entries = std::size_t{1} << 26;

/// The most eigenvalues in a sample or a simulated population, zeros included.
constexpr long max_eigenvalues = 10'000'000;

/// Throws InputError, which calls the matrix `name`, if it would have more than `max_entries`.
void require_drawable(std::size_t rows, std::size_t columns, std::string_view name);

[[nodiscard]] inline std::span<const double> row_of(const Matrix& a, std::size_t i) {
  return entries_of(a).subspan(i * a.cols(), a.cols());
}
/// These rows, in this order.
[[nodiscard]] Matrix select_rows(const Matrix& a, std::span<const std::size_t> indices);
/// Exact for a constant column.
[[nodiscard]] std::vector<double> column_means(const Matrix& a);
/// Multiplies column j by factors[j].
void scale_columns(Matrix& a, std::span<const double> factors);
void subtract_from_rows(Matrix& a, std::span<const double> offsets);

/// The smaller of a a^T and a^T a, divided by `divisor`; the first if `a` is square.
[[nodiscard]] Matrix smaller_gram(const Matrix& a, double divisor);

/// A generous bound on the rounding errors in the computed eigenvalues of a symmetric matrix.
[[nodiscard]] double rounding_level(std::size_t order, double epsilon, double norm);

// These throw InputError if an entry is not finite, and UndecidedError if LAPACK does not converge.
/// In ascending order.
[[nodiscard]] std::vector<double> eigenvalues(Matrix symmetric);
[[nodiscard]] EigenDecomposition eigen_decomposition(Matrix symmetric);
[[nodiscard]] detail::SingularDecomposition singular_decomposition(Matrix a);

}  // namespace rmtcert::sampling
