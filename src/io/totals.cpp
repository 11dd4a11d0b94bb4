#include "io/totals.hpp"

#include <algorithm>
#include <cmath>

#include "io/file_contents.hpp"
#include "io/line_set.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

/// Compares rows with the sums of those that are not `excluded`. It works in doubles, since it only picks a reading.
class ColumnSums {
 public:
  ColumnSums(const TextTable& table, std::set<std::size_t> excluded) : table_(table), excluded_(std::move(excluded)) {}

  /// In every column where the row has a number.
  bool agree_with(std::size_t row, Summary kind) {
    constexpr double slack = 0.01;  // a spreadsheet adds its cells before it rounds them for saving
    const NumberGrid& grid = table_.grid;
    const auto count = static_cast<double>(grid.rows() - excluded_.size());
    bool has_compared = false;
    for (std::size_t column = 0; column < grid.columns && count > 1 && kind != Summary::other; ++column) {
      if (grid.text_errors.contains(column) || grid.left_out.contains(column)) continue;
      if (grid.non_finite.contains(row * grid.columns + column)) continue;
      const auto [sum, size] = sums_of(column);
      const double expected = kind == Summary::mean ? sum / count : sum;
      const double miss = std::abs(table_.at(row, column).to_double() - expected);
      if (!std::isfinite(size) || miss > slack * (std::abs(expected) + size / count)) return false;
      has_compared = has_compared || size > 0;
    }
    return has_compared;
  }

 private:
  /// Of the entries, and of their absolute values.
  std::pair<double, double> sums_of(std::size_t column) {
    const auto [found, is_new] = sums_.try_emplace(column);
    for (std::size_t row = 0; is_new && row < table_.grid.rows(); ++row) {
      const double entry = excluded_.contains(row) ? 0 : table_.at(row, column).to_double();
      found->second.first += entry;
      found->second.second += std::abs(entry);
    }
    return found->second;
  }

  const TextTable& table_;
  std::set<std::size_t> excluded_;
  std::map<std::size_t, std::pair<double, double>> sums_;
};

void note_unlabelled_total(const TextTable& table, Notes& notes) {
  constexpr std::size_t fewest_terms = 3;  // 1, 2, 3 is no total
  const std::size_t last = table.grid.rows() - 1;
  if (last < fewest_terms || !ColumnSums(table, {last}).agree_with(last, Summary::sum)) return;
  notes.push_back(line_note(table.grid.name, table.grid.lines.back(),
                            "taken as data, though it is about the sum of the rows above and could be their total"));
}

}  // namespace

Summary summary_kind(std::string_view label) {
  constexpr std::size_t longest_label = 20;
  const std::string word = lowercase(trimmed(label.substr(0, std::min(longest_label, label.find(':')))));
  if (is_one_of(word, {"total", "totals", "grand total", "sum", "all", "trace", "summe", "gesamt", "somme", "suma",
                       "totale", "totaal"})) {
    return Summary::sum;
  }
  if (is_one_of(word, {"mean", "average", "avg", "mittelwert", "moyenne"})) return Summary::mean;
  const bool is_other =
      is_one_of(word, {"subtotal", "count", "median", "min", "max", "minimum", "maximum", "std", "sd", "stdev"});
  return is_other ? Summary::other : Summary::none;
}

std::set<std::size_t> find_summary_lines(const TextTable& table, Purpose purpose, Notes& notes) {
  const NumberGrid& grid = table.grid;
  std::vector<SummaryRow> summaries = table.summaries;
  // A covariance has its variables' names on both sides, and one may be called `total`.
  const bool is_square = grid.rows() + 1 == grid.columns && table.profiles.front().words.size() == grid.rows();
  const auto is_named = [&](std::size_t row) { return table.profiles.front().words[row] == grid.names[row + 1]; };
  if (is_square && !grid.names.empty() && is_named(0) && is_named(grid.rows() - 1)) return {};
  if (summaries.empty()) note_unlabelled_total(table, notes);

  std::set<std::size_t> rows;
  for (const SummaryRow& summary : summaries) rows.insert(summary.row);
  std::size_t first_at_end = grid.rows();
  while (first_at_end > 0 && rows.contains(first_at_end - 1)) --first_at_end;
  ColumnSums sums(table, rows);
  const auto is_true = [&](const SummaryRow& summary) {
    const Summary kind = summary_kind(summary.label);
    return (kind == Summary::sum || summary.row >= first_at_end) && sums.agree_with(summary.row, kind);
  };
  const bool has_true = std::any_of(summaries.begin(), summaries.end(), is_true);

  std::set<std::size_t> lines;
  LineSet skipped;
  LineSet taken;
  for (const SummaryRow& summary : summaries) {
    const std::size_t line = grid.lines[summary.row];
    const bool is_at_end = summary.row >= first_at_end && first_at_end > 0;
    if (is_at_end ? has_true : is_true(summary)) {
      lines.insert(line);
      skipped.add(line, summary.label);
    } else if (is_at_end && purpose != Purpose::table && summary_kind(summary.label) == Summary::sum) {
      refuse(grid.name, line,
             excerpt(summary.label) +
                 " is ambiguous: it is labelled as a total, but is not the sum of the other rows; "
                 "start the line with # if it is no data, and otherwise rename it");
    } else {
      taken.add(line, summary.label);
    }
  }
  skipped.tell(grid.name, "skipped as a summary of the other rows", notes);
  taken.tell(grid.name, "taken as data, though labelled like a summary of the other rows", notes);
  return lines;
}

}  // namespace rmtcert::io
