#include "app/check/listed_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/rows.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::app {
namespace {

Array entries_at(const Array& values, const std::vector<std::size_t>& rows) {
  std::vector<Rational> entries;
  for (const std::size_t row : rows) entries.push_back(values[values.size() == 1 ? 0 : row]);
  const Array chosen(std::move(entries));
  return values.is_binary64() ? chosen.rounded_to_binary64() : chosen;
}

Claims claims_at(const Claims& claims, const std::vector<std::size_t>& rows) {
  Claims chosen;
  for (const Array& column : claims.coordinates) chosen.coordinates.push_back(entries_at(column, rows));
  for (const ClaimedField& field : claims.fields) {
    chosen.fields.push_back({field.name, entries_at(field.values, rows), {}, field.printed_digits});
    for (std::size_t k = 0; k < rows.size(); ++k) {
      if (field.non_finite.contains(rows[k])) chosen.fields.back().non_finite[k] = field.non_finite.at(rows[k]);
    }
  }
  return chosen;
}

/// An undecided row may stand for any number of true ones.
bool has_known_count(const Quantity& quantity, const Accuracy& accuracy) {
  for (std::size_t row = 0; row < quantity.definition().rows; ++row) {
    if (quantity.evaluate(std::vector{Rational(row)}, accuracy).front().status() == Status::undecided) return false;
  }
  return true;
}

}  // namespace

void match_listed_rows(CheckRequest& request, const catalog::Settings& swept) {
  std::map<std::vector<Rational>, std::vector<std::size_t>> groups;
  for (std::size_t row = 0; row < request.claims.rows(); ++row) {
    groups[swept.options.empty() ? std::vector<Rational>() : request.claims.point(row)].push_back(row);
  }
  std::map<std::size_t, std::size_t> true_rows;  // by the table's row
  catalog::SweepNotes notes;
  for (auto& [setting, rows] : groups) {
    const Quantity part = catalog::part_at(request.quantity, setting);
    const std::size_t count = part.definition().rows, given = rows.size();
    const bool takes_any = part.definition().rows_are_alternatives && count > 0;
    if (!takes_any && !setting.empty() && count > 0 && given % count == 0) {  // a setting may recur
      for (std::size_t k = 0; k < given; ++k) true_rows[rows[k]] = k % count;
      notes.add(swept.describe(setting), {});
      continue;
    }
    if (!takes_any) rows.resize(std::min(given, count));
    const detail::Alignment alignment = detail::align_rows(part, {{}, claims_at(request.claims, rows).fields});
    for (std::size_t k = 0; k < rows.size(); ++k) true_rows[rows[k]] = alignment.rows[k];
    notes.add(swept.describe(setting),
              alignment.note.empty() ? std::vector<std::string>() : std::vector{alignment.note});
    if (takes_any || (alignment.is_complete && given <= count) || request.has_right_rows == Truth::no) continue;
    const bool is_known = has_known_count(part, request.accuracy);
    request.has_right_rows = is_known ? Truth::no : Truth::unknown;
    request.row_count = fmt::format(
        "{}the true table has {}, and this one {}", setting.empty() ? "" : "at " + swept.describe(setting) + " ",
        is_known ? fmt::format("{} row{}", count, count == 1 ? "" : "s") : "an undecided number of rows", given);
  }
  std::ranges::move(notes.all(), std::back_inserter(request.notes));

  std::vector<std::size_t> kept, numbers, lines;
  for (const auto& [row, number] : true_rows) {
    kept.push_back(row);
    numbers.push_back(number);
    lines.push_back(request.lines[row]);
  }
  request.claims = claims_at(request.claims, kept);
  request.lines = std::move(lines);
  if (swept.options.empty()) {
    request.claims.row_numbers = std::move(numbers);
  } else {
    request.claims.coordinates.emplace_back(std::vector<double>(numbers.begin(), numbers.end()));
  }
}

}  // namespace rmtcert::app
