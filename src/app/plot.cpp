#include "app/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "app/table_rows.hpp"
#include "catalog/sweep.hpp"
#include "io/text.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::app {
namespace {

using Rows = std::span<const io::Row>;

constexpr std::size_t most_curves = 7, most_table_rows = 200, most_points_marked = 40;
constexpr std::size_t fewest_points_on_a_curve = 3;

/// At most `most` items, evenly spaced, with the first and the last.
template <class T>
std::vector<T> spread(std::span<const T> items, std::size_t most) {
  if (items.size() <= most) return {items.begin(), items.end()};
  std::vector<T> chosen;
  for (std::size_t i = 0; i < most; ++i) chosen.push_back(items[i * (items.size() - 1) / (most - 1)]);
  return chosen;
}

std::size_t distinct_values(Rows rows, std::size_t column) {
  std::set<double> values;
  for (const io::Row& row : rows) values.insert(report::to_coordinate(row[column]));
  return values.size();
}

struct Curve {
  std::string label;
  std::vector<const io::Row*> rows;
};

/// The rows, grouped by their values in the columns `across`, and then perhaps by their number at their point.
std::vector<Curve> group_rows(const Curves& curves, const std::vector<std::size_t>& across, bool by_number) {
  std::map<std::vector<double>, Curve> groups;
  std::map<std::vector<double>, double> branches;  // the rows seen so far at each point
  for (const io::Row& row : curves.rows) {
    std::vector<double> point, key;
    std::vector<std::string> label;
    for (std::size_t k = 0; k < curves.coordinates; ++k) point.push_back(report::to_coordinate(row[k]));
    for (const std::size_t k : across) {
      key.push_back(point[k]);
      label.push_back(fmt::format("{} = {:.6g}", curves.columns[k], point[k]));
    }
    if (by_number) key.push_back(++branches[point]);
    if (by_number) label.push_back(fmt::format("row {}", key.back()));
    Curve& curve = groups[key];
    curve.label = io::join(label, ", ");
    curve.rows.push_back(&row);
  }
  std::vector<Curve> all;
  for (auto& [key, curve] : groups) all.push_back(std::move(curve));
  if (all.size() == 1) all.front().label.clear();
  return all;
}

report::Chart field_chart(const Curves& curves, std::span<const Curve> drawn, std::size_t along, std::size_t column) {
  const std::string& field = curves.columns[column];
  // A density is read by its area, and a probability from 0 to 1.
  const bool is_linear = field == "cdf" || (field == "density" && curves.columns[along] == "x");
  report::Chart chart{.title = field,
                      .x = {curves.columns[along], report::Scale::automatic},
                      .y = {field, is_linear ? report::Scale::linear : report::Scale::automatic}};
  for (const Curve& curve : drawn) {
    report::Series series{.label = curve.label};
    for (const io::Row* row : curve.rows) {
      series.x.push_back(report::to_coordinate((*row)[along]));
      series.y.push_back(report::to_coordinate((*row)[column]));
    }
    if (series.x.size() <= most_points_marked) series.style = report::Style::line_and_points;
    chart.series.push_back(std::move(series));
  }
  return chart;
}

void add_curves_along(report::Page& page, const Curves& curves, std::size_t along, std::vector<std::size_t> across) {
  std::erase(across, along);
  std::vector<Curve> all = group_rows(curves, across, curves.has_branches);
  // Where branches come and go, the k-th rows belong to different ones, and so share no line and no colour.
  const bool is_ragged = curves.has_branches && std::ranges::any_of(all, [&](const Curve& curve) {
                           return curve.rows.size() != all.front().rows.size();
                         });
  if (is_ragged) all = group_rows(curves, across, false);
  const std::vector<Curve> drawn = spread<Curve>(all, most_curves);
  std::vector<report::Chart> charts;
  for (const std::string& field : curves.fields) {
    const auto column =
        std::find(curves.columns.begin() + static_cast<long>(curves.coordinates), curves.columns.end(), field);
    report::Chart chart = field_chart(curves, drawn, along, column - curves.columns.begin());
    for (report::Series& series : chart.series) series.style = is_ragged ? report::Style::points : series.style;
    for (const Marker& marker : curves.markers) {
      if (along + 1 == curves.coordinates && (charts.empty() || !marker.y)) chart.markers.push_back(marker);
    }
    charts.push_back(std::move(chart));
  }
  std::string caption = is_ragged ? "Each point is a row of the table." : "The curves join the values in the table.";
  caption += " Infinite and undecided values leave gaps, as do zeros on a logarithmic axis.";
  if (drawn.size() < all.size()) {
    const bool is_one_column = across.size() == 1 && !curves.has_branches;
    caption += fmt::format(" {} of the {} {} are drawn.", drawn.size(), all.size(),
                           is_one_column ? "values of " + curves.columns[across.front()] : "curves");
  }
  page.figures(charts, caption);
}

}  // namespace

void add_curves(report::Page& page, const Curves& curves) {
  std::vector<std::size_t> counts, varying;
  for (std::size_t k = 0; k < curves.coordinates; ++k) {
    counts.push_back(distinct_values(curves.rows, k));
    if (counts.back() > 1) varying.push_back(k);
  }
  std::vector<std::size_t> axes = varying;
  std::ranges::stable_sort(axes, std::greater(), [&](std::size_t k) { return counts[k]; });
  if (!axes.empty()) add_curves_along(page, curves, axes[0], varying);
  if (curves.settings > 0 && axes.size() > 1 && counts[axes[1]] >= fewest_points_on_a_curve) {
    add_curves_along(page, curves, axes[1], varying);
  }
}

report::Page plot_page(const catalog::Entry& entry, const Quantity& quantity, const io::Heading& heading, Rows rows,
                       std::span<const Marker> markers) {
  report::Page page(fmt::format("rmtcert {} {}", entry.usage.model, entry.usage.quantity), entry.usage.summary);
  page.describe(heading);
  if (const auto undecided = std::count_if(rows.begin(), rows.end(), is_undecided); undecided > 0) {
    page.callout(fmt::format("{} of these {} rows are undecided.", undecided, rows.size()), report::Tone::warning);
  }
  std::vector<std::string> fields = quantity.fields();
  std::stable_partition(fields.begin(), fields.end(), [&](const std::string& name) { return name == quantity.name(); });
  add_curves(page, {heading.columns, rows, quantity.definition().settings, catalog::shown_coordinates(quantity).size(),
                    fields, markers, catalog::lists_rows(quantity)});
  for (const Marker& marker : markers) {
    if (!marker.y) continue;
    page.paragraph(fmt::format("{}: {} ≈ {:.6g} at {} ≈ {:.6g}.", marker.label, quantity.name(), *marker.y,
                               heading.columns[std::max<std::size_t>(quantity.coordinates().size(), 1) - 1], marker.x));
  }

  page.heading("Values");
  report::Table table{.columns = heading.columns, .rows = spread(rows, most_table_rows)};
  if (table.rows.size() < rows.size()) {
    table.caption =
        fmt::format("{} evenly spaced rows are shown. The command's own output has them all.", table.rows.size());
  }
  page.table(table);
  return page;
}

}  // namespace rmtcert::app
