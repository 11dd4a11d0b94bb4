#include "io/header.hpp"

#include <algorithm>

#include "io/row_labels.hpp"

namespace rmtcert::io {
namespace {

bool starts_row(const Field& field, const Census& row) { return field.text == row.first.text; }

}  // namespace

bool HeaderEvidence::is_marked_as_short() const {
  const Census& row = rows.front();
  if (header.size + 1 != row.size) return false;
  if (header.line.text.starts_with(' ') && row.line.text.starts_with("0 ")) return true;
  return header.first.is_quoted && row.first.is_quoted &&
         (row.first.text == "1" || weigh_row_names(rows) == RowNames::quoted);
}

bool HeaderEvidence::seems_short() const {
  if (!header.could_be_names() || header.size + 1 != rows.front().size) return false;
  const bool is_prose = delimiter == ',' && header.line.text.find(", ") != std::string_view::npos;
  if (is_prose || header.line.number + 1 != rows.front().line.number) return false;
  // A first column that is also the first row belongs to a symmetric matrix.
  if (std::ranges::equal(split_row(rows.front().line.text, delimiter, rows.front().size), rows, starts_row))
    return false;
  const RowNames names = weigh_row_names(rows);
  // One word above two columns of numbers is a title, unless a single column is wanted.
  if (header.size == 1 && purpose != Purpose::list && (purpose == Purpose::table || names < RowNames::text))
    return false;
  const auto is_whole = [](const Census& row) { return row.integers == row.numbers; };
  const bool may_be_decimal_commas = delimiter == ',' && std::all_of(rows.begin(), rows.end(), is_whole);
  if (names >= RowNames::text || (names == RowNames::counted && !may_be_decimal_commas)) return true;
  return names == RowNames::possible && header.size > 1 && header.line.text.find(' ') == std::string_view::npos;
}

bool HeaderEvidence::has_numbers_for_names() const {
  const Fields all = names();
  if (all[0].text.empty() && counts_from_zero(all, 1) && !rows.front().first.text.empty()) return true;
  const auto has_bare_field = [](const Census& row) { return row.quoted < row.width; };
  if (header.size > 1 && header.quoted == header.size && std::all_of(rows.begin(), rows.end(), has_bare_field)) {
    return true;
  }
  if (purpose == Purpose::table || !(all[0].text.empty() || is_index_name(all[0].text))) return false;
  const RowNames row_names = weigh_row_names(rows);
  return row_names >= RowNames::counted || (row_names == RowNames::possible && header.integers == header.numbers) ||
         std::equal(all.begin() + 1, all.end(), rows.begin(), rows.end(), starts_row);
}

Fields HeaderEvidence::names() const {
  Fields all = fields;
  if (is_marked_as_short() || seems_short()) all.insert(all.begin(), Field{});
  return all;
}

bool counts_from_zero(const Fields& fields, std::size_t first) {
  for (std::size_t index = first; index < fields.size(); ++index) {
    if (fields[index].text != std::to_string(index - first)) return false;
  }
  return fields.size() > first;
}

}  // namespace rmtcert::io
