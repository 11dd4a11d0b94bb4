// A matrix of doubles, row by row, for sampled figures. Nothing computed with it is proved.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace rmtcert::sampling {

class Matrix {
 public:
  Matrix() = default;
  /// All zeros.
  Matrix(std::size_t rows, std::size_t columns) : Matrix(rows, columns, std::vector<double>(rows * columns)) {}
  Matrix(std::size_t rows, std::size_t columns, std::vector<double> entries)
      : rows_(rows), columns_(columns), entries_(std::move(entries)) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }

  [[nodiscard]] double& operator()(std::size_t i, std::size_t j) { return entries_[i * columns_ + j]; }
  [[nodiscard]] double operator()(std::size_t i, std::size_t j) const { return entries_[i * columns_ + j]; }
  [[nodiscard]] std::span<double> row(std::size_t i) { return entries().subspan(i * columns_, columns_); }
  [[nodiscard]] std::span<const double> row(std::size_t i) const { return entries().subspan(i * columns_, columns_); }
  [[nodiscard]] std::span<double> entries() { return entries_; }
  [[nodiscard]] std::span<const double> entries() const { return entries_; }

  /// These rows, in this order.
  [[nodiscard]] Matrix select_rows(std::span<const std::size_t> indices) const;
  [[nodiscard]] std::vector<double> column_means() const;
  /// Multiplies column j by factors[j].
  void scale_columns(std::span<const double> factors);
  void subtract_from_rows(std::span<const double> offsets);

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<double> entries_;
};

/// The most entries that a simulation puts in one matrix: 8192 by 8192, or half a gibibyte.
constexpr std::size_t max_entries = std::size_t{1} << 26;

/// The most eigenvalues in a sample or a simulated population, zeros included.
constexpr long max_eigenvalues = 10'000'000;

/// Throws InputError, which calls the matrix `name`, if it would have more than `max_entries`.
void require_drawable(std::size_t rows, std::size_t columns, std::string_view name);

}  // namespace rmtcert::sampling
