// Matrices of doubles, and every call to BLAS and LAPACK. Each call runs on one thread, because a threaded BLAS rounds
// differently for each number of threads; products are shared out in blocks of a fixed size instead. All of it shows
// progress and can be interrupted.
//
// Nothing is trusted of LAPACK. Of BLAS, the proofs trust that an entry of a product is a sum of the products of
// entries, in any order, by binary64 operations in any rounding mode, fused or not, with or without subnormals.
#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>
#include <vector>

namespace rmtcert::detail {

using DoubleMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
/// A matrix or a block of one, without a copy.
using DoubleView = Eigen::Ref<const DoubleMatrix>;

/// A list as rows of this length.
[[nodiscard]] DoubleView as_rows(std::span<const double> entries, std::size_t length);
/// Row by row.
[[nodiscard]] inline std::span<double> entries_of(DoubleMatrix& a) { return {a.data(), a.data() + a.size()}; }
[[nodiscard]] inline std::span<const double> entries_of(const DoubleMatrix& a) {
  return {a.data(), a.data() + a.size()};
}

enum class Transpose { neither, first, second };

/// a b, a^T b or a b^T.
[[nodiscard]] DoubleMatrix multiply(const DoubleView& a, const DoubleView& b, Transpose transpose = Transpose::neither);
/// `factor` times a^T a, if the first is transposed, or else a a^T.
[[nodiscard]] DoubleMatrix gram(const DoubleView& a, Transpose transpose, double factor = 1);

/// The x with (symmetric + shift I) x = b. Empty if Cholesky's factorisation fails.
[[nodiscard]] std::optional<std::vector<double>> solve_shifted(DoubleMatrix symmetric, double shift,
                                                               std::vector<double> b);

enum class Eigenvectors { wanted, not_wanted };

struct EigenDecomposition {
  std::vector<double> values;  ///< ascending
  DoubleMatrix vectors;        ///< one in each row, if wanted
  bool has_converged = true;   ///< no proof needs this, since a failure shows in the residual
};
[[nodiscard]] EigenDecomposition solve_eigenproblem(DoubleMatrix symmetric,
                                                    Eigenvectors eigenvectors = Eigenvectors::wanted);

/// a = left diag(values) right, with as many values as the shorter side of `a`, in descending order.
struct SingularDecomposition {
  DoubleMatrix left;
  std::vector<double> values;
  DoubleMatrix right;
  bool has_converged = true;
};
[[nodiscard]] SingularDecomposition solve_singular_values(DoubleMatrix a);

}  // namespace rmtcert::detail
