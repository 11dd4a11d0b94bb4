// Rows that the filter proves go from doubles to CSV directly. A Value for each would cost ten times the proof.
#pragma once

#include "app/publication.hpp"
#include "app/table_rows.hpp"
#include "catalog/grid.hpp"

namespace rmtcert::app {

using PrepareRows = std::function<std::function<void()>(std::size_t start, std::size_t count)>;

/// Whether the table shows nothing of a row but its coordinates and its correctly rounded fields.
[[nodiscard]] bool shows_only_doubles(const RowMaker& maker, const Destination& destination);

/// Computes `count` rows of the grid, and returns the step that writes them. `prepare` does the same in the usual way,
/// for the runs of rows that the filter declines.
[[nodiscard]] std::function<void()> prepare_rounded_rows(const catalog::Grid& grid, std::size_t start,
                                                         std::size_t count, Publication& publication,
                                                         const PrepareRows& prepare);

}  // namespace rmtcert::app
