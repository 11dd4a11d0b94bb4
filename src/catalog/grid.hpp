// The points of a command: every combination of its coordinates' lists, the first as the outer loop.
#pragma once

#include <vector>

#include "catalog/catalog.hpp"

namespace rmtcert::catalog {

class Grid {
 public:
  /// Reads the option of each coordinate. A quantity without any has the numbers of its rows as points.
  Grid(const Quantity& quantity, Arguments& arguments);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const std::vector<io::List>& axes() const { return axes_; }
  /// The coordinates of `count` points, point by point.
  [[nodiscard]] std::vector<Rational> points(std::size_t first, std::size_t count) const;

 private:
  std::vector<io::List> axes_;
  std::size_t size_ = 1;
};

}  // namespace rmtcert::catalog
