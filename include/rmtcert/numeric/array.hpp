// An immutable list or matrix of exact numbers. Doubles are kept as doubles, which are exact too, so that
// large inputs cost eight bytes an entry. Copies share their entries.
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert {

class Array {
 public:
  Array() = default;
  Array(std::initializer_list<Rational> entries) : Array(std::vector<Rational>(entries)) {}
  /// Entries row by row; a list is one column. Throws InputError if they do not fill whole rows.
  Array(std::vector<Rational> entries, std::size_t columns = 1);
  /// Also throws InputError on NaN or an infinity.
  Array(std::vector<double> entries, std::size_t columns = 1);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t rows() const { return size_ / columns_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }

  [[nodiscard]] Rational operator[](std::size_t index) const;
  [[nodiscard]] Rational operator()(std::size_t row, std::size_t column) const {
    return (*this)[row * columns_ + column];
  }
  [[nodiscard]] Ball enclose(std::size_t index, int bits) const;

  /// The entries are held as doubles, and `doubles` gives them exactly.
  [[nodiscard]] bool is_binary64() const { return !rationals_; }
  /// Empty unless `is_binary64`.
  [[nodiscard]] std::span<const double> doubles() const;
  /// Each entry as its nearest binary64. Throws InputError if one is beyond the largest.
  [[nodiscard]] Array rounded_to_binary64() const;

 private:
  std::shared_ptr<const std::vector<Rational>> rationals_;
  std::shared_ptr<const std::vector<double>> doubles_;
  std::size_t size_ = 0;
  std::size_t columns_ = 1;
};

}  // namespace rmtcert
