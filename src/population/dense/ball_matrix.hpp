// Matrices of balls, and their products at the speed of BLAS.
#pragma once

#include <vector>

#include "rmtcert/numeric/ball.hpp"

#include RMTCERT_ARB(arb_mat.h)

namespace rmtcert::detail {

class BallMatrix {
 public:
  /// All zeros.
  explicit BallMatrix(std::size_t rows = 0, std::size_t columns = 0) {
    arb_mat_init(&value_, static_cast<slong>(rows), static_cast<slong>(columns));
  }
  BallMatrix(const BallMatrix& other) : BallMatrix(other.rows(), other.columns()) {
    arb_mat_set(&value_, &other.value_);
  }
  BallMatrix(BallMatrix&& other) noexcept : BallMatrix() { std::swap(value_, other.value_); }
  BallMatrix& operator=(BallMatrix other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~BallMatrix() { arb_mat_clear(&value_); }

  [[nodiscard]] std::size_t rows() const { return arb_mat_nrows(&value_); }
  [[nodiscard]] std::size_t columns() const { return arb_mat_ncols(&value_); }
  /// The entries of a row follow one another.
  [[nodiscard]] arb_ptr operator()(std::size_t row, std::size_t column) { return arb_mat_entry(&value_, row, column); }
  [[nodiscard]] arb_srcptr operator()(std::size_t row, std::size_t column) const {
    return arb_mat_entry(&value_, row, column);
  }
  /// A copy of an entry, to compute with at this precision.
  [[nodiscard]] Ball ball(std::size_t row, std::size_t column, int bits) const;

  [[nodiscard]] BallMatrix transposed() const;
  /// An upper bound on the Frobenius norm of every matrix in the balls, of radius zero.
  [[nodiscard]] Ball norm_bound() const;
  /// The largest radius is at most 2^-bits of the largest entry.
  [[nodiscard]] bool has_bits(int bits) const;
  /// Rounds each midpoint to this precision, and drops the radii.
  void round_to_points(int bits);

  [[nodiscard]] arb_mat_struct* get() { return &value_; }
  [[nodiscard]] const arb_mat_struct* get() const { return &value_; }

 private:
  arb_mat_struct value_;
};

/// Proves:  entry (i, j) holds the inner product of row i of `a` and row j of `b`. Beside what the operands' radii
///          cause, its radius is about 2^-bits times the length of the rows and their largest entries.
/// Theorem: products of slices (docs/dense.md).
[[nodiscard]] BallMatrix inner_products(const BallMatrix& a, const BallMatrix& b, int bits);

/// The exact ball with the value of an upper bound of Arb's.
[[nodiscard]] Ball ball_of(const mag_struct* bound);
/// An upper bound on the Euclidean norm, of radius zero.
[[nodiscard]] Ball norm_bound(const std::vector<Ball>& vector);
/// An upper bound on the magnitude, of radius zero.
[[nodiscard]] Ball magnitude_bound(const Ball& x);

/// The most bits w for which sums of `length` products of integers up to 2^w are exact in binary64.
[[nodiscard]] int exact_width(std::size_t length);

}  // namespace rmtcert::detail
