// The steps that a layer applies to a matrix M of second moments, in either arithmetic.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "numeric/fast_matrix.hpp"

namespace rmtcert::detail::network {

/// How a layer computes: in the fast arithmetic, or else in balls of so many bits.
struct Arithmetic {
  int bits = Ball::default_bits;
  bool is_fast = false;
};

/// The operands of a step must be in one arithmetic.
class LayerMatrix {
 public:
  LayerMatrix() = default;
  LayerMatrix(BallMatrix balls) : entries_(std::move(balls)) {}
  LayerMatrix(FastMatrix fast) : entries_(std::move(fast)) {}
  LayerMatrix(const Array& array, Arithmetic arithmetic);

  [[nodiscard]] std::size_t rows() const;
  [[nodiscard]] std::size_t columns() const;
  [[nodiscard]] Ball ball(std::size_t row, std::size_t column) const;
  [[nodiscard]] std::vector<Ball> diagonal() const;
  /// Null in ball arithmetic.
  [[nodiscard]] const FastMatrix* fast() const { return std::get_if<FastMatrix>(&entries_); }
  void make_fast();

  /// This times the transpose of the other. Sparse or orthogonal rows give exact zeros.
  [[nodiscard]] LayerMatrix times_rows(const LayerMatrix& other, int bits, Symmetry symmetry = Symmetry::unknown) const;
  [[nodiscard]] std::vector<Ball> times(const std::vector<Ball>& column) const;
  [[nodiscard]] LayerMatrix transposed() const;

  /// M <- diag(rows) M diag(columns) + diag(diagonal). An empty factor is all ones, and an empty diagonal all zeros.
  /// The same factor twice says that M is symmetric, and makes its enclosure so.
  void scale_and_shift(const std::vector<Ball>& rows, const std::vector<Ball>& columns,
                       const std::vector<Ball>& diagonal);

 private:
  [[nodiscard]] const BallMatrix& balls() const { return std::get<BallMatrix>(entries_); }

  std::variant<BallMatrix, FastMatrix> entries_{BallMatrix()};
};

/// Absent for the identity, which may be far wider than any layer.
using SecondMoments = std::optional<LayerMatrix>;

/// The symmetric part of the covariance, if one is given.
[[nodiscard]] SecondMoments input_moments(const std::optional<Array>& covariance, int bits);

/// The sum of C_ij M_ij.
[[nodiscard]] Ball pair_with(const SecondMoments& moments, const Array& c, int bits);

/// left M right^T. A null factor is the identity, which neither may be while M is. The same factor twice says that M is
/// symmetric. M is freed as soon as it has been used.
[[nodiscard]] LayerMatrix transformed(SecondMoments moments, const LayerMatrix* left, const LayerMatrix* right,
                                      int bits);

}  // namespace rmtcert::detail::network
