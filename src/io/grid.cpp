#include "io/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {
namespace {

/// Of items that lie in rows of `columns`, keeps those in the `kept` columns.
template <class Item>
void compact(std::vector<Item>& items, std::size_t columns, const std::vector<std::size_t>& kept) {
  std::vector<Item> row(kept.size());
  auto next = items.begin();
  for (std::size_t start = 0; start < items.size(); start += columns) {
    for (std::size_t place = 0; place < kept.size(); ++place) row[place] = std::move(items[start + kept[place]]);
    next = std::swap_ranges(row.begin(), row.end(), next);
  }
  items.erase(next, items.end());
}

/// The same for items that are keyed by their place.
template <class Item>
void compact(std::map<std::size_t, Item>& items, std::size_t columns, const std::vector<std::size_t>& kept) {
  if (items.empty()) return;
  std::vector<std::size_t> places(columns, kept.size());
  for (std::size_t place = 0; place < kept.size(); ++place) places[kept[place]] = place;
  std::map<std::size_t, Item> result;
  for (auto& [index, item] : items) {
    const std::size_t place = places[index % columns];
    if (place < kept.size()) result.emplace(index / columns * kept.size() + place, std::move(item));
  }
  items = std::move(result);
}

void require_finite_numbers(const NumberGrid& grid) {
  if (!grid.text_errors.empty()) throw InputError(grid.text_errors.begin()->second);
  if (grid.non_finite.empty()) return;
  const auto [index, value] = *grid.non_finite.begin();
  const std::size_t row = index / grid.columns;
  const std::string place =
      grid.lines.empty() ? fmt::format("row {}", row + 1) : fmt::format("line {}", grid.lines[row]);
  refuse(grid.name + ", " + place,
         fmt::format("the entry{} is {}, where a finite number is needed",
                     grid.columns > 1 ? fmt::format(" in column {}", index % grid.columns + 1) : "",
                     std::isnan(value) ? "missing, NaN or a spreadsheet's error" : "infinite"));
}

Array take_entries(NumberGrid& grid, std::size_t columns) {
  return std::visit([&](auto& entries) { return Array(std::move(entries), columns); }, grid.entries);
}

template <class Entry>
Array take_column(std::vector<Entry>& entries, std::size_t columns, std::size_t column) {
  std::vector<Entry> values;
  values.reserve(entries.size() / columns);
  for (std::size_t index = column; index < entries.size(); index += columns)
    values.push_back(std::move(entries[index]));
  return Array(std::move(values));
}

}  // namespace

std::size_t NumberGrid::rows() const {
  return std::visit([](const auto& stored) { return stored.size(); }, entries) / columns;
}

std::string NumberGrid::describe(std::size_t column) const {
  const bool is_named = !names.empty() && !names[column].empty();
  return fmt::format("column {}", column + 1) + (is_named ? " (" + excerpt(names[column]) + ")" : "");
}

void NumberGrid::keep_columns(const std::vector<std::size_t>& kept) {
  if (kept.size() == columns && std::is_sorted(kept.begin(), kept.end())) return;
  std::visit([&](auto& stored) { compact(stored, columns, kept); }, entries);
  compact(non_finite, columns, kept);
  compact(names, columns, kept);
  compact(significant_digits, columns, kept);
  compact(text_errors, columns, kept);
  columns = kept.size();
}

Array to_list(NumberGrid grid) {
  if (grid.rows() > 1 && grid.columns > 1) {
    refuse(grid.name,
           fmt::format("has {} rows of {} columns, but a list is one row or one column; pick a column as FILE:{}",
                       grid.rows(), grid.columns, grid.names.empty() ? "NUMBER" : "NAME"));
  }
  require_finite_numbers(grid);
  return take_entries(grid, 1);
}

Array to_matrix(NumberGrid grid) {
  require_finite_numbers(grid);
  return take_entries(grid, grid.columns);
}

DataTable to_table(NumberGrid grid) {
  if (grid.columns > max_table_columns) {
    refuse(grid.name, fmt::format("has {} columns, past the limit of {} for a table, which has a point in each row",
                                  grid.columns, max_table_columns));
  }
  DataTable table{grid.name,
                  std::vector<DataColumn>(grid.columns),
                  std::move(grid.lines),
                  grid.binary_bits,
                  grid.header_may_be_remark,
                  std::move(grid.notes)};
  table.columns.front().may_be_row_names = grid.first_may_be_row_names;
  if (table.lines.empty()) {
    table.lines.resize(grid.rows());
    std::iota(table.lines.begin(), table.lines.end(), 1);
  }
  for (const auto& [index, value] : grid.non_finite) {
    table.columns[index % grid.columns].non_finite.emplace(index / grid.columns, value);
  }
  for (auto& [index, message] : grid.text_errors) table.columns[index].text_error = std::move(message);
  for (std::size_t index = 0; index < grid.columns; ++index) {
    DataColumn& column = table.columns[index];
    if (!grid.names.empty()) column.name = std::move(grid.names[index]);
    if (!column.text_error.empty()) continue;
    if (!grid.significant_digits.empty()) column.significant_digits = grid.significant_digits[index];
    column.values = std::visit([&](auto& entries) { return take_column(entries, grid.columns, index); }, grid.entries);
  }
  return table;
}

}  // namespace rmtcert::io
