// The few calls to BLAS and LAPACK. Matrices are stored row by row, and each row is a vector.
//
// Nothing is trusted of LAPACK. Of BLAS, the proofs trust that an entry of a product is a sum of the products of
// entries, in any order, by binary64 operations in any rounding mode, fused or not, with or without subnormals.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace rmtcert::detail {

/// Keeps OpenBLAS on the calling thread while any such object lives, because its rounding errors depend on its
/// number of threads. Callers divide their work into fixed blocks instead. Another BLAS is left as it is.
class SerialBlas {
 public:
  SerialBlas();
  SerialBlas(const SerialBlas&) = delete;
  SerialBlas& operator=(const SerialBlas&) = delete;
  ~SerialBlas();
};

enum class Update { replace, add };

/// c(i, j) becomes, or gains, the inner product of row i of `a` and row j of `b`. The rows have `length` entries.
void multiply_rows(std::span<const double> a, std::span<const double> b, std::size_t length, std::span<double> c,
                   Update update = Update::replace);

/// The same for a square matrix with itself. Only the entries with j <= i are computed; the rest are zero.
[[nodiscard]] std::vector<double> lower_gram(std::span<const double> a, std::size_t size);

/// Approximates the eigenvalues of a symmetric matrix, and replaces its rows by eigenvectors.
[[nodiscard]] std::vector<double> solve_eigenproblem(std::span<double> matrix, std::size_t size);

}  // namespace rmtcert::detail
