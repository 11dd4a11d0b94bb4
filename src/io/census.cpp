#include "io/census.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "io/limits.hpp"
#include "io/literal.hpp"
#include "io/row_labels.hpp"

namespace rmtcert::io {
namespace {

bool is_unit(std::string_view field) {
  if (field.empty() || field == "-" || field == "[1]") return true;
  return field.find_first_of("([") == 0 && !scan_literal(field.substr(1, field.size() - 2)).is_numeric();
}

}  // namespace

bool Census::could_be_row(const Census& row) const {
  if (could_be_names()) return row.starts_with_word && size == row.size && words <= row.words && words < size;
  return !starts_with_word || row.starts_with_word || width == row.width || size == row.size;
}

Census take_census(const TextLine& line, const Fields& fields) {
  Census census{line, fields.empty() ? Field{} : fields.front(), fields.size(), filled_width(fields)};
  for (const Field& field : fields) {
    const Literal literal = scan_literal(field.text);
    if (field.is_quoted && !(literal.is_numeric() && literal.decimal_mark == ',')) ++census.quoted;
    if (is_unit(field.text)) ++census.units;
    if (literal.is_numeric()) {
      ++census.numbers;
      if (literal.is_bare_integer) ++census.integers;
    } else if (literal.kind == Literal::Kind::text) {
      const bool is_word = !resembles_number(field.text);
      if (is_word && census.numbers + census.misprints == 0) census.starts_with_word = true;
      ++(is_word ? census.words : census.misprints);
    }
  }
  return census;
}

RowNames weigh_row_names(std::span<const Census> rows) {
  const auto all = [&](auto holds) { return std::all_of(rows.begin(), rows.end(), holds); };
  std::set<std::string_view> seen;
  if (rows.empty() || !all([&](const Census& row) { return seen.insert(row.first.text).second; })) {
    return RowNames::unlikely;
  }
  const bool is_text = all([](const Census& row) { return scan_literal(row.first.text).kind == Literal::Kind::text; });
  const bool is_whole = all([](const Census& row) { return scan_literal(row.first.text).is_bare_integer; });
  if (!is_text && !is_whole) return RowNames::unlikely;
  if (all([](const Census& row) { return row.first.is_quoted && row.quoted < row.width; })) return RowNames::quoted;
  if (is_text) return RowNames::text;
  const bool has_fractions = !all([](const Census& row) { return row.integers == row.numbers; });
  std::size_t next = rows.front().first.text == "0" ? 0 : 1;
  const bool counts = all([&](const Census& row) { return row.first.text == std::to_string(next++); });
  if (counts && rows.size() > (has_fractions ? 1 : longest_count_by_chance)) return RowNames::counted;
  return has_fractions && rows.size() > 1 ? RowNames::possible : RowNames::unlikely;
}

std::size_t likeliest_width(std::span<const TextLine> lines, char delimiter) {
  const auto has_hash = [](const TextLine& line) { return line.text.find('#') != std::string_view::npos; };
  if (std::none_of(lines.begin(), lines.end(), has_hash)) return 0;
  std::map<std::size_t, std::size_t> votes;  // a reading counts once, and once more for each number that it finds
  for (const TextLine& line : lines) {
    const Census cut = take_census(line, split_fields(line.text, delimiter, max_rows));
    const Census whole = take_census(line, split_fields(line.text, delimiter, max_rows, Hash::is_text));
    votes[cut.width] += 1 + cut.numbers;
    if (whole.width != cut.width) votes[whole.width] += 1 + whole.numbers;
  }
  return std::max_element(votes.begin(), votes.end(), [](auto a, auto b) { return a.second < b.second; })->first;
}

}  // namespace rmtcert::io
