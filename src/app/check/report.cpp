// The HTML report of a check: the conclusion, claimed against true values, and digits against position.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/check/table_check.hpp"
#include "check/rule.hpp"
#include "report/page.hpp"

namespace rmtcert::app {
namespace {

using report::Chart;
using report::Series;
using report::Style;
using report::Tone;

constexpr std::size_t worst_rows_on_page = 25;

Tone tone_of(Verdict verdict, const Tolerance& tolerance) {
  if (verdict == Verdict::ok) return Tone::good;
  return verdict == Verdict::undecided || tolerance.passes(verdict) ? Tone::warning : Tone::bad;
}

/// The horizontal axis: the coordinate that takes the most values, or the number of the row.
struct Position {
  std::string name = "row";
  std::vector<double> values;
  bool is_one_curve = false;  ///< no other coordinate varies
};

Position position_of(const CheckRequest& request) {
  Position position;
  for (std::size_t row = 0; row < request.claims.rows(); ++row) position.values.push_back(static_cast<double>(row + 1));
  std::size_t most_distinct = 0;
  int varying = 0;
  for (std::size_t i = 0; i < request.claims.coordinates.size(); ++i) {
    const Array& column = request.claims.coordinates[i];
    std::vector<double> values(position.values.size());
    for (std::size_t row = 0; row < values.size(); ++row)
      values[row] = column[column.size() == 1 ? 0 : row].to_double();
    std::vector<double> sorted = values;
    std::sort(sorted.begin(), sorted.end());
    const auto distinct = static_cast<std::size_t>(std::unique(sorted.begin(), sorted.end()) - sorted.begin());
    varying += distinct > 1 ? 1 : 0;
    if (distinct <= most_distinct) continue;
    most_distinct = distinct;
    position = {request.quantity.coordinates()[i], std::move(values)};
  }
  position.is_one_curve = varying == 1;
  return position;
}

/// A series of points for each verdict that occurs, in the same colour on every chart.
void add_by_verdict(Chart& chart, const CheckResult& result, std::size_t field, const Position& position,
                    double Judgement::*height) {
  constexpr std::pair<Verdict, int> colours[] = {{Verdict::ok, 0},
                                                 {Verdict::ill_conditioned, 2},
                                                 {Verdict::undecided, 3},
                                                 {Verdict::non_finite, 4},
                                                 {Verdict::wrong, 1}};
  for (const auto& [verdict, colour] : colours) {
    Series series{.label = std::string(to_string(verdict)), .style = Style::points, .colour = colour};
    for (std::size_t row = 0; row < result.rows(); ++row) {
      const Judgement& judgement = result.judgements[row * result.fields + field];
      if (judgement.verdict != verdict) continue;
      series.x.push_back(position.values[row]);
      series.y.push_back(judgement.*height);
    }
    if (!series.x.empty()) chart.series.push_back(std::move(series));
  }
}

std::vector<Chart> charts_of(const CheckRequest& request, const CheckResult& result, std::size_t field,
                             const Position& position) {
  const std::string& name = request.claims.fields[field].name;
  const report::Axis across{position.name, report::Scale::automatic};
  Chart values{"Claimed and true " + name, across, {name, report::Scale::automatic}};
  Series truth{.label = "true",
               .style = position.is_one_curve ? Style::line : Style::points,
               .x = position.values,
               .colour = Series::black};
  for (std::size_t row = 0; row < result.rows(); ++row)
    truth.y.push_back(result.judgements[row * result.fields + field].truth);
  values.series.push_back(std::move(truth));
  add_by_verdict(values, result, field, position, &Judgement::claimed);

  Chart digits{"Correct digits of " + name, across, {"digits", report::Scale::linear, 0}};
  add_by_verdict(digits, result, field, position, &Judgement::correct_digits);
  const double asked = -std::log10(request.tolerance.rtol.to_double());
  const auto [first, last] = std::minmax_element(position.values.begin(), position.values.end());
  if (std::isfinite(asked)) {
    digits.series.push_back({"asked for", Style::dashed, {*first, *last}, {asked, asked}, {}, Series::black});
  }
  return {std::move(values), std::move(digits)};
}

report::Table as_table(const io::Section& record) {
  report::Table table{{"", ""}};
  for (std::size_t i = 0; i < record.columns.size(); ++i)
    table.rows.push_back({record.columns[i], record.rows.front()[i]});
  return table;
}

}  // namespace

report::Page TableCheck::page() const {
  report::Page page("Check of " + request_.source, "against the proved " + heading_.model + " " + heading_.quantity);
  const Exit code = exit();
  page.callout("The check " + std::string(code == Exit::undecided ? "is " : "") + conclusion() + ".",
               code == Exit::success ? Tone::good
               : code == Exit::wrong ? Tone::bad
                                     : Tone::warning);
  for (const Diagnosis& diagnosis : result_.diagnoses) {
    page.callout(fmt::format("Diagnosis ({}): {}.", diagnosis.kind, diagnosis.message), Tone::warning);
  }
  const Position position = position_of(request_);
  for (std::size_t field = 0; field < result_.fields && result_.rows() > 0; ++field)
    page.figures(charts_of(request_, result_, field, position));

  page.heading("Worst rows");
  io::Section worst = worst_section(worst_rows_on_page);
  for (std::string& name : worst.columns) std::ranges::replace(name, '_', ' ');  // so that it can wrap
  report::Table table{std::move(worst.columns), std::move(worst.rows)};
  for (const std::size_t row : result_.worst_rows(worst_rows_on_page)) {
    table.tones.emplace_back(table.columns.size()).at(1) = tone_of(result_.worst(row).verdict, request_.tolerance);
  }
  page.table(table);
  page.heading("Summary");
  page.table(as_table(summary_section()));
  page.paragraph("The rule: " + detail::describe_rule(request_.tolerance) +
                 ". One that needs such a move is ill-conditioned. Verdicts are proved from enclosures" +
                 (sampled_rows_ > 0 ? ", but wrong only for the moves that the summary says were tried" : "") +
                 ". A diagnosis is a fit to the data, not a proof.");
  page.heading("Model");
  page.describe(heading_);
  return page;
}

}  // namespace rmtcert::app
