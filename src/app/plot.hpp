// `--report` without `--check`: the results themselves, plotted.
#pragma once

#include <span>
#include <string>

#include "catalog/catalog.hpp"
#include "report/page.hpp"

namespace rmtcert::app {

/// {x, y, label} marks a point, such as the optimal ridge; with no y it is a vertical rule, such as an edge.
using report::Marker;

struct Curves {
  std::vector<std::string> columns;
  std::span<const io::Row> rows;
  std::size_t settings = 0;     ///< this many leading columns are swept numbers,
  std::size_t coordinates = 0;  ///< and this many are those or coordinates
  std::vector<std::string> fields;
  /// A marker's x is a value of the last coordinate, and its y one of the first field.
  std::span<const Marker> markers;
  /// Successive rows at one point are branches, such as the intervals of a support.
  bool has_branches = false;
};

/// Plots each field against the coordinate that varies most, with a curve for each value of the others. A sweep in
/// which a second coordinate varies is also plotted against that.
void add_curves(report::Page& page, const Curves& curves);

/// A page with those plots of a quantity, and a table of its rows.
[[nodiscard]] report::Page plot_page(const catalog::Entry& entry, const Quantity& quantity, const io::Heading& heading,
                                     std::span<const io::Row> rows, std::span<const Marker> markers = {});

}  // namespace rmtcert::app
