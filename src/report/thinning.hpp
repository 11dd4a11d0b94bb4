// Drops the points of a series that could not be seen.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace rmtcert::report {

/// A place in a chart, from 0 to 1 along each axis. NaN is nowhere.
struct Spot {
  double x = 0;
  double y = 0;
};

/// The curve through `spots` in order of x, as its unbroken pieces. In each of `columns` columns it keeps the
/// first, lowest, highest and last spot, which draw the same picture as all of them.
[[nodiscard]] std::vector<std::vector<Spot>> thin_curve(std::vector<Spot> spots, int columns);

/// The indices of the first spot in each cell of a grid of `cells` by `cells`.
[[nodiscard]] std::vector<std::size_t> thin_points(std::span<const Spot> spots, int cells);

}  // namespace rmtcert::report
