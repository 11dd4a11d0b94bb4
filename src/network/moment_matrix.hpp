// A matrix of second moments M, in ball arithmetic, with the steps that a layer applies to it.
#pragma once

#include <memory>
#include <vector>

#include "rmtcert/numeric/array.hpp"

namespace rmtcert::detail::network {

class MomentMatrix {
 public:
  /// The identity, which takes no memory until it is transformed.
  MomentMatrix(std::size_t size, int bits);
  /// The symmetric part of a square matrix.
  MomentMatrix(const Array& matrix, int bits);
  MomentMatrix(MomentMatrix&&) noexcept;
  ~MomentMatrix();

  /// The sum of C_ij M_ij.
  [[nodiscard]] Ball pair_with(const Array& c) const;
  /// M <- left M right^T. A null factor is the identity, which neither may be while M is.
  void transform(const Array* left, const Array* right);

  // The rest need a matrix that was given or transformed, or is empty.

  /// M_ij <- rows_i M_ij columns_j. An empty list is all ones.
  void scale(const std::vector<Ball>& rows, const std::vector<Ball>& columns);
  void add_diagonal(const std::vector<Ball>& values);
  /// For a matrix that is known to be symmetric: makes its enclosure so.
  void symmetrise();
  [[nodiscard]] std::vector<Ball> diagonal() const;
  /// Row by row.
  [[nodiscard]] std::vector<Ball> entries() const;

 private:
  struct Storage;

  std::size_t identity_size_ = 0;
  int bits_;
  std::unique_ptr<Storage> storage_;
};

}  // namespace rmtcert::detail::network
