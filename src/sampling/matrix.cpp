#include "sampling/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::sampling {

Matrix Matrix::select_rows(std::span<const std::size_t> indices) const {
  Matrix selected(indices.size(), columns_);
  for (std::size_t i = 0; i < indices.size(); ++i) std::ranges::copy(row(indices[i]), selected.row(i).begin());
  return selected;
}

std::vector<double> Matrix::column_means() const {
  // Summing the differences from the first row gives a constant column its exact mean.
  std::vector<double> means(columns_);
  for (std::size_t i = 1; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j) means[j] += (*this)(i, j) - (*this)(0, j);
  }
  for (std::size_t j = 0; j < columns_; ++j) means[j] = (*this)(0, j) + means[j] / static_cast<double>(rows_);
  return means;
}

void Matrix::scale_columns(std::span<const double> factors) {
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j) (*this)(i, j) *= factors[j];
  }
}

void Matrix::subtract_from_rows(std::span<const double> offsets) {
  for (std::size_t i = 0; i < rows_; ++i) {
    for (std::size_t j = 0; j < columns_; ++j) (*this)(i, j) -= offsets[j];
  }
}

void require_drawable(std::size_t rows, std::size_t columns, std::string_view name) {
  if (rows <= max_entries / std::max<std::size_t>(columns, 1)) return;
  throw InputError(
      fmt::format("{} would be {} by {}, and a simulation draws at most {} entries (8192 by 8192) in a matrix", name,
                  rows, columns, max_entries));
}

}  // namespace rmtcert::sampling
