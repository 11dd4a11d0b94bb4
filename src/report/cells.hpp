// How a page shows the cells and the parameters of a table.
#pragma once

#include <string>

#include "io/table.hpp"

namespace rmtcert::report {

/// Estimates are marked with ≈, and undecided values as such.
[[nodiscard]] std::string cell_text(const io::Cell& cell);

/// `phi = 1`, or the size of a long list.
[[nodiscard]] std::string parameter_text(const io::Parameter& parameter);

/// The number in a cell, for a chart: NaN if there is none, or it is undecided.
[[nodiscard]] double to_coordinate(const io::Cell& cell);

}  // namespace rmtcert::report
