// Matrices in the fast arithmetic: each entry is two doubles and a radius, good to about 96 bits. A result holds the
// exact result for every choice of points in the operands. Beyond about 2^+-200 it may be wide, or claim nothing.
// Callers hold a FloatingPointGuard.
#pragma once

#include <vector>

#include "numeric/fast_matrix_batch.hpp"
#include "numeric/sliced_product.hpp"

namespace rmtcert::detail {

/// Rows or columns of one length, which belong to someone else. Either all have low parts and radii, or none has.
struct Lines {
  std::vector<fast::Line> each;
  std::size_t length = 0;
};

class FastMatrix {
 public:
  /// All zeros.
  explicit FastMatrix(std::size_t rows = 0, std::size_t columns = 0);
  /// Exactly these doubles, row by row.
  FastMatrix(std::span<const double> entries, std::size_t columns);
  explicit FastMatrix(const Array& array);
  /// The balls times 2^exponent.
  explicit FastMatrix(const BallMatrix& balls, long exponent = 0);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] FastValue operator()(std::size_t row, std::size_t column) const {
    const std::size_t at = row * stride_ + column;
    return low_.empty() ? FastValue::exactly(high_[at]) : FastValue{high_[at], low_[at], radius_[at]};
  }
  void set(std::size_t row, std::size_t column, const FastValue& entry) {
    const fast::Planes to = planes(row, column);
    *to.high = entry.high;
    *to.low = entry.low;
    *to.radius = entry.radius;
  }
  [[nodiscard]] BallMatrix to_balls() const;

  [[nodiscard]] Lines each_row() const { return lines(rows_, stride_, columns_, 1); }
  [[nodiscard]] Lines each_column() const { return lines(columns_, 1, rows_, stride_); }

  /// Multiplies entry (i, j) by rows[i] columns[j]. A zero stays exact, and so does a product by powers of 2.
  void scale(const std::vector<FastValue>& rows, const std::vector<FastValue>& columns, Symmetry symmetry,
             std::size_t most_lanes = fast::panel_lines);

  /// Proves:  entry (i, j) holds the inner product of line i of `a` and line j of `b`. Beside what the operands' radii
  ///          cause, its radius is about 2^-96 times the two lines' norms.
  /// Theorem: compensated products (docs/proofs/dense.md).
  /// The result is the same for any `most_lanes`, which lets a test choose the instructions.
  [[nodiscard]] static FastMatrix inner_products(const Lines& a, const Lines& b, Symmetry symmetry = Symmetry::unknown,
                                                 std::size_t most_lanes = fast::panel_lines);
  /// For a result of `inner_products`: drops the radius of each entry that has no term but zeros, or whose terms are so
  /// short that only one of their possible sums is in its ball.
  void find_exact_products(const Lines& a, const Lines& b);

  /// The processor has fused multiplication. Without it, products of slices are far quicker than these.
  [[nodiscard]] static bool is_quick();

 private:
  [[nodiscard]] Lines lines(std::size_t count, std::size_t apart, std::size_t length, std::size_t step) const;
  [[nodiscard]] fast::Planes planes(std::size_t row, std::size_t column) {
    if (low_.empty()) add_low_parts();
    const std::size_t at = row * stride_ + column;
    return {&high_[at], &low_[at], &radius_[at]};
  }
  void allocate(std::size_t rows, std::size_t columns);
  void add_low_parts();
  /// Copies the lower triangle to the upper.
  void mirror();

  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::size_t stride_ = 0;  ///< rows and columns are padded to whole panels
  std::vector<double> high_;
  std::vector<double> low_;  ///< empty, like the radii, while the entries are exact doubles
  std::vector<double> radius_;
};

}  // namespace rmtcert::detail
