// `--report` without `--check`: the quantity itself, plotted.
#pragma once

#include <span>
#include <string>

#include "catalog/catalog.hpp"
#include "report/chart.hpp"

namespace rmtcert::cli {

/// {x, y, label} marks a point, such as the optimal ridge; with no y it is a vertical rule, such as an edge.
using report::Marker;

/// An HTML page that plots each field against the coordinate that varies most, with a curve for each value of the
/// other, and tabulates the rows. A row holds its coordinates, then annotations, then fields, as `heading` names
/// them. A marker's x is a value of the last coordinate, and its y one of the field named like the quantity.
[[nodiscard]] std::string plot_page(const catalog::Entry& entry, const Quantity& quantity, const io::Heading& heading,
                                    std::span<const io::Row> rows, std::span<const Marker> markers = {});

}  // namespace rmtcert::cli
