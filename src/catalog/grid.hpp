// A command's quantity and its points: every combination of the swept numbers and the coordinates' lists, with the
// first as the outer loop.
#pragma once

#include <optional>
#include <vector>

#include "catalog/sweep.hpp"

namespace rmtcert::catalog {

class Grid {
 public:
  /// Reads the model's options and those of its coordinates. A quantity without any has its rows as points.
  Grid(const Entry& entry, Arguments& arguments);

  [[nodiscard]] const Quantity& quantity() const { return quantity_; }
  [[nodiscard]] std::size_t size() const { return starts_.back(); }
  /// The lists of the coordinates that are not swept numbers.
  [[nodiscard]] const std::vector<io::List>& axes() const { return axes_; }
  /// The coordinates of `count` points, point by point.
  [[nodiscard]] std::vector<Rational> points(std::size_t first, std::size_t count) const;
  /// The same as doubles; nothing unless they all are.
  [[nodiscard]] std::optional<std::vector<double>> doubles(std::size_t first, std::size_t count) const;

 private:
  Settings settings_;
  Quantity quantity_;
  std::vector<io::List> axes_;
  std::vector<std::size_t> starts_{0};  ///< the first point of each setting, and then the size
};

}  // namespace rmtcert::catalog
