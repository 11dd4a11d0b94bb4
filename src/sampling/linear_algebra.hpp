// BLAS and LAPACK on Matrix. A threaded BLAS rounds differently for each number of threads, so OpenBLAS is held to
// one thread here, and products are shared out in blocks of a fixed size instead.
#pragma once

#include <optional>
#include <vector>

#include "sampling/matrix.hpp"

namespace rmtcert::sampling {

enum class Transpose { neither, first, second };

/// a b, a^T b or a b^T.
[[nodiscard]] Matrix multiply(const Matrix& a, const Matrix& b, Transpose transpose = Transpose::neither);
/// The smaller of a a^T and a^T a, divided by `divisor`; the first if `a` is square.
[[nodiscard]] Matrix smaller_gram(const Matrix& a, double divisor);

/// The x with (symmetric + shift I) x = b. Empty if Cholesky's factorisation fails.
[[nodiscard]] std::optional<std::vector<double>> solve_shifted(Matrix symmetric, double shift, std::vector<double> b);

/// A generous bound on the rounding errors in the computed eigenvalues of a symmetric matrix.
[[nodiscard]] double rounding_level(std::size_t order, double epsilon, double norm);

// The decompositions throw InputError if an entry is not finite.

/// In ascending order.
[[nodiscard]] std::vector<double> eigenvalues(Matrix symmetric);

struct EigenDecomposition {
  std::vector<double> values;  ///< ascending
  Matrix vectors;              ///< one in each row
};
[[nodiscard]] EigenDecomposition eigen_decomposition(Matrix symmetric);

/// a = left diag(values) right, with as many values as the shorter side of `a`, in descending order.
struct SingularDecomposition {
  Matrix left;
  std::vector<double> values;
  Matrix right;
};
[[nodiscard]] SingularDecomposition singular_decomposition(Matrix a);

}  // namespace rmtcert::sampling
