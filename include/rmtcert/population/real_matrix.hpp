// A matrix of real numbers: exact ones, or ones that can be enclosed to any precision, such as the covariance of
// a linearised network. Copies share their entries.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "rmtcert/numeric/array.hpp"

namespace rmtcert {

class RealMatrix {
 public:
  RealMatrix() = default;
  RealMatrix(Array exact) : exact_(std::move(exact)), rows_(exact_.rows()), columns_(exact_.columns()) {}

  /// `enclose(bits)` must hold the entries, row by row, and should shrink as `bits` grows. It may return
  /// indeterminate balls. It is called by one thread at a time, and its results are not kept.
  [[nodiscard]] static RealMatrix computed(std::size_t rows, std::size_t columns,
                                           std::function<std::vector<Ball>(int bits)> enclose);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  /// The entries if they are known to be rational, else null.
  [[nodiscard]] const Array* exact() const { return source_ ? nullptr : &exact_; }

  /// Equal rationals, or copies of one computed matrix. False does not mean unequal.
  [[nodiscard]] bool is_same(const RealMatrix& other) const;

  /// The entries, row by row.
  [[nodiscard]] std::vector<Ball> enclose(int bits) const;
  /// The entries as doubles, row by row: estimates.
  [[nodiscard]] std::vector<double> approximate() const;

 private:
  struct Source;

  Array exact_;
  std::shared_ptr<Source> source_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 1;
};

}  // namespace rmtcert
