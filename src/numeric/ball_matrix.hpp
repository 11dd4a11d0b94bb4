// Matrices of real or complex balls, over Arb. A result holds the exact result for every choice of points in the
// operands. Like a ball, a matrix carries its working precision, and an operation uses the larger of its operands'.
// Shapes that do not fit throw std::logic_error.
#pragma once

#include <optional>
#include <vector>

#include "numeric/ball_bounds.hpp"
#include "rmtcert/numeric/array.hpp"

#include RMTCERT_ARB(acb_mat.h)
#include RMTCERT_ARB(arb_mat.h)

namespace rmtcert::detail {

template <class B>  // Ball or ComplexBall
class MatrixOf {
  static constexpr bool is_real = std::same_as<B, Ball>;
  using Storage = std::conditional_t<is_real, arb_mat_struct, acb_mat_struct>;

 public:
  /// All zeros.
  explicit MatrixOf(std::size_t rows = 0, std::size_t columns = 0, int bits = Ball::default_bits);
  MatrixOf(const Array& array, int bits);
  [[nodiscard]] static MatrixOf identity(std::size_t size, int bits);
  /// From entries row by row, at the largest of their precisions. A list is one column.
  [[nodiscard]] static MatrixOf of(const std::vector<B>& entries, std::size_t columns = 1);

  MatrixOf(const MatrixOf& other);
  MatrixOf(MatrixOf&& other) noexcept : MatrixOf(0, 0, other.bits_) { std::swap(value_, other.value_); }
  MatrixOf& operator=(MatrixOf other) noexcept {
    std::swap(value_, other.value_);
    bits_ = other.bits_;
    return *this;
  }
  ~MatrixOf();

  [[nodiscard]] std::size_t rows() const { return value_.r; }
  [[nodiscard]] std::size_t columns() const { return value_.c; }
  [[nodiscard]] int bits() const { return bits_; }
  /// The same sets, or slightly larger ones when `bits` is too few to hold the midpoints.
  [[nodiscard]] MatrixOf at_bits(int bits) const;

  /// A copy of an entry, to compute with at the precision of the matrix or at another.
  [[nodiscard]] B ball(std::size_t row, std::size_t column) const { return ball(row, column, bits_); }
  [[nodiscard]] B ball(std::size_t row, std::size_t column, int bits) const;
  /// Also raises the precision of the matrix to the entry's.
  void set(std::size_t row, std::size_t column, B entry);
  /// Row by row.
  [[nodiscard]] std::vector<B> entries() const;
  [[nodiscard]] std::vector<B> diagonal() const;
  [[nodiscard]] B trace() const;

  [[nodiscard]] MatrixOf transposed() const;
  /// The conjugate transpose.
  [[nodiscard]] MatrixOf adjoint() const;
  [[nodiscard]] MatrixOf midpoints() const;
  /// Every entry with the largest magnitude in `error` added to its radius.
  [[nodiscard]] MatrixOf widened(const Ball& error) const;

  [[nodiscard]] bool is_finite() const;
  /// False when either matrix is not finite.
  [[nodiscard]] bool encloses(const MatrixOf& other) const;
  /// An upper bound of radius zero on the Frobenius norm, and so on the spectral norm, of every matrix in the balls.
  [[nodiscard]] Ball norm_bound() const;

  [[nodiscard]] MatrixOf operator+(const MatrixOf& other) const;
  [[nodiscard]] MatrixOf operator-(const MatrixOf& other) const;
  [[nodiscard]] MatrixOf operator-() const { return *this * B(-1); }
  [[nodiscard]] MatrixOf operator*(const MatrixOf& other) const;
  [[nodiscard]] MatrixOf operator*(const B& factor) const;
  [[nodiscard]] friend MatrixOf operator*(const B& factor, const MatrixOf& matrix) { return matrix * factor; }
  MatrixOf& operator+=(const MatrixOf& other) { return *this = *this + other; }
  MatrixOf& operator-=(const MatrixOf& other) { return *this = *this - other; }

  /// X with A X = `right`. A result proves that every matrix in the balls is invertible; none proves nothing.
  [[nodiscard]] std::optional<MatrixOf> solve(const MatrixOf& right) const;
  [[nodiscard]] std::optional<MatrixOf> inverse() const { return solve(identity(rows(), bits_)); }
  /// The same from the midpoints, in floating point: a guess of radius zero, which encloses nothing.
  [[nodiscard]] std::optional<MatrixOf> approximate_solve(const MatrixOf& right) const;
  [[nodiscard]] std::optional<MatrixOf> approximate_inverse() const {
    return approximate_solve(identity(rows(), bits_));
  }

  /// An entry as Arb's pointer. The entries of a row follow one another.
  [[nodiscard]] auto* operator()(std::size_t row, std::size_t column) {
    return value_.entries + row * columns() + column;
  }
  [[nodiscard]] const auto* operator()(std::size_t row, std::size_t column) const {
    return value_.entries + row * columns() + column;
  }
  /// For Arb's functions, except those that permute rows in place.
  [[nodiscard]] Storage* get() { return &value_; }
  [[nodiscard]] const Storage* get() const { return &value_; }

 private:
  Storage value_;
  int bits_;
};

using BallMatrix = MatrixOf<Ball>;
using ComplexBallMatrix = MatrixOf<ComplexBall>;

[[nodiscard]] ComplexBallMatrix to_complex(const BallMatrix& matrix);

/// The largest radius is at most 2^-bits of the largest entry.
[[nodiscard]] bool has_bits(const BallMatrix& matrix, int bits);

/// Every Hermitian matrix in the balls is proved to be positive definite.
[[nodiscard]] bool is_positive_definite(const BallMatrix& matrix);
[[nodiscard]] bool is_positive_definite(const ComplexBallMatrix& matrix);

}  // namespace rmtcert::detail
