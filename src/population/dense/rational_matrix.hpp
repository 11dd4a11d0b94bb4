// Small matrices in exact arithmetic, over FLINT.
#pragma once

#include <optional>

#include "numeric/polynomial.hpp"
#include "rmtcert/numeric/array.hpp"

#include <flint/fmpq_mat.h>

namespace rmtcert::detail {

class RationalMatrix {
 public:
  /// All zeros.
  RationalMatrix(slong rows, slong columns) { fmpq_mat_init(&value_, rows, columns); }
  explicit RationalMatrix(const Array& entries);
  RationalMatrix(RationalMatrix&& other) noexcept : RationalMatrix(0, 0) { std::swap(value_, other.value_); }
  RationalMatrix& operator=(RationalMatrix other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~RationalMatrix() { fmpq_mat_clear(&value_); }

  [[nodiscard]] Rational operator()(std::size_t row, std::size_t column) const;
  void add(std::size_t row, std::size_t column, const Rational& term);
  [[nodiscard]] RationalMatrix operator*(const RationalMatrix& other) const;

  /// det(x + M).
  [[nodiscard]] Polynomial shifted_determinant() const;
  /// The orthogonal projector on the null space of f(M).
  [[nodiscard]] RationalMatrix null_projector(const Polynomial& f) const;
  /// The rank, which is known not to exceed `most`; nothing if it is too costly to prove.
  [[nodiscard]] std::optional<std::size_t> rank(std::size_t most) const;

 private:
  class Integers;

  fmpq_mat_struct value_;
};

}  // namespace rmtcert::detail
