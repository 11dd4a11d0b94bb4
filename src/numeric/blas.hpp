// The few calls to BLAS and LAPACK. Matrices are stored row by row, and each row is a vector.
//
// Nothing is trusted of LAPACK. Of BLAS, the proofs trust that an entry of a product is a sum of the products of
// entries, in any order, by binary64 operations in any rounding mode, fused or not, with or without subnormals.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "numeric/lapack.hpp"

namespace rmtcert::detail {

enum class Update { replace, add };

/// c(i, j) becomes, or gains, the inner product of row i of `a` and row j of `b`. The rows have `length` entries.
void multiply_rows(std::span<const double> a, std::span<const double> b, std::size_t length, std::span<double> c,
                   Update update = Update::replace);

/// The same for a square matrix with itself. Only the entries with j <= i are computed; the rest are zero.
[[nodiscard]] std::vector<double> lower_gram(std::span<const double> a, std::size_t size);

enum class Eigenvectors { wanted, not_wanted };

struct Eigenvalues {
  std::vector<double> values;  ///< ascending
  bool has_converged = true;   ///< no proof needs this, since a failure shows in the residual
};

/// Approximates the eigenvalues of a symmetric matrix, and overwrites it: with eigenvectors for rows, if wanted.
[[nodiscard]] Eigenvalues solve_eigenproblem(std::span<double> matrix, std::size_t size,
                                             Eigenvectors eigenvectors = Eigenvectors::wanted);

}  // namespace rmtcert::detail
