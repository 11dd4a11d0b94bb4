#include "io/text_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/encoding.hpp"
#include "io/file_contents.hpp"
#include "io/layout.hpp"
#include "io/limits.hpp"
#include "io/printed.hpp"
#include "io/row_labels.hpp"
#include "io/skipped_lines.hpp"
#include "io/text.hpp"
#include "io/totals.hpp"

namespace rmtcert::io {
namespace {

/// The inside of a single pair of brackets, or else all the text.
std::string_view unbracketed(std::string_view text) {
  const std::string_view bare = trimmed(text);
  const bool is_wrapped =
      (text.starts_with('[') && bare.ends_with(']')) || (text.starts_with('{') && bare.ends_with('}'));
  return is_wrapped && bare.find_first_of("[]{}:", 1) == bare.size() - 1 ? bare.substr(1, bare.size() - 2) : text;
}

/// What stands between brackets is better read like any other file: a matrix with a row on each line, or a list whose
/// commas could be decimal.
bool is_plain_inside(std::string_view inside, Purpose purpose) {
  const auto has = [&](std::string_view part) { return inside.find(part) != std::string_view::npos; };
  if (has("(")) return false;
  if (has(";") && has("\n") && !has(";\n") && !has(";\r")) return true;
  return purpose == Purpose::list ? has(",") && !has(".") && !has(", ") : !has(";");
}

void require_few_enough_lines(std::string_view text, const std::string& name) {
  if (text.size() <= max_rows) return;
  const auto count = [&](char end) { return static_cast<std::size_t>(std::count(text.begin(), text.end(), end)); };
  if (count('\n') > max_rows || count('\r') > max_rows) {
    refuse(name, fmt::format("has more than the limit of {} lines", max_rows));
  }
}

/// pandas heads unnamed columns 0, 1, ..., and writes no float as a bare integer.
void settle_counting_first_row(TextTable& table) {
  NumberGrid& grid = table.grid;
  const std::string row = grid.columns == 1 ? "0" : grid.columns == 2 ? "0,1" : "0,1,...";
  const auto has_later_integer = [](const ColumnProfile& column) { return column.integers > 1; };
  if (grid.columns > longest_count_by_chance ||
      std::none_of(table.profiles.begin(), table.profiles.end(), has_later_integer)) {
    refuse(grid.name, 1,
           fmt::format("'{}' is ambiguous: data, or the header that pandas gives unnamed columns; if it is data write "
                       "its 0 as 0.0, and otherwise remove it (header=False)",
                       row));
  }
  grid.notes.push_back(line_note(
      grid.name, 1, fmt::format("'{}' was taken as data, not as the header that pandas gives unnamed columns", row)));
}

TextTable read_rows(std::string_view text, const Layout& layout, const std::string& name, Purpose purpose,
                    const std::set<std::size_t>& summary_lines) {
  GridBuilder builder(name, layout.width, text.size());
  SkippedLines skipped(layout, name);
  LineReader reader(text);
  while (const std::optional<TextLine> line = reader.next()) {
    // Files that were joined end to end repeat their header.
    const bool may_be_row = line->number >= layout.first_line && line->has_content() && line->text != layout.header;
    const Fields fields = may_be_row ? split_row(line->text, layout.delimiter, layout.width) : Fields();
    skipped.see(*line, !fields.empty());
    if (!fields.empty() && !summary_lines.contains(line->number)) builder.add_row(fields, *line);
  }
  TextTable table = builder.finish(layout.delimiter == ';' && layout.width > 1);
  NumberGrid& grid = table.grid;
  grid.names = layout.names;
  grid.header_may_be_remark = layout.header_may_be_remark;
  grid.notes.insert(grid.notes.begin(), layout.notes.begin(), layout.notes.end());
  skipped.finish(grid.notes);
  if (grid.rows() == 0) refuse(name, "holds no rows of numbers");
  if (layout.first_row_counts_from_zero && grid.rows() > 1) settle_counting_first_row(table);
  mark_row_labels(table, purpose);
  return table;
}

}  // namespace

NumberGrid parse_text_grid(std::string_view contents, const std::string& name, Purpose purpose) {
  std::string storage;
  const std::string_view whole = decode_text(contents, storage, name);
  require_few_enough_lines(whole, name);
  const std::string_view text = unbracketed(whole);
  if (text.size() == whole.size() || !is_plain_inside(text, purpose)) {
    if (std::optional<NumberGrid> printed = parse_printed(whole, name, purpose)) return std::move(*printed);
  }
  const Layout layout = find_layout(text, purpose, name);
  TextTable table = read_rows(text, layout, name, purpose, {});
  Notes notes;
  // A summary's label spoils its column, so the rows are read again without it.
  if (const std::set<std::size_t> lines = find_summary_lines(table, purpose, notes); !lines.empty()) {
    table = {};
    table = read_rows(text, layout, name, purpose, lines);
  }
  table.grid.notes.insert(table.grid.notes.end(), notes.begin(), notes.end());
  return std::move(table.grid);
}

}  // namespace rmtcert::io
