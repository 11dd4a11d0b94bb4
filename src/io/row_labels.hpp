// Finds the columns of a text file that are no data: empty ones, and those that number or name the rows.
#pragma once

#include "io/grid_builder.hpp"

namespace rmtcert::io {

/// A matrix of small whole numbers may well have a row or a column 0, 1, 2, 3. A longer count is taken to be meant.
inline constexpr std::size_t longest_count_by_chance = 4;

/// A name that programs give to an index, such as `index`, `id` or `Unnamed: 0`.
[[nodiscard]] bool is_index_name(std::string_view name);

/// Fills the grid's `left_out` and `doubts`, and notes a first row that could be a header. A table keeps more than a
/// list or a matrix does, since its columns are used only when they are asked for.
void mark_row_labels(TextTable& table, Purpose purpose);

}  // namespace rmtcert::io
