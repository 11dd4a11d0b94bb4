#include "cli/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "report/page.hpp"

namespace rmtcert::cli {
namespace {

using Rows = std::span<const io::Row>;

constexpr std::size_t most_curves = 7, most_table_rows = 200, most_points_marked = 40;

/// At most `most` items, evenly spaced, with the first and the last.
template <class T>
std::vector<T> spread(std::span<const T> items, std::size_t most) {
  if (items.size() <= most) return {items.begin(), items.end()};
  std::vector<T> chosen;
  for (std::size_t i = 0; i < most; ++i) chosen.push_back(items[i * (items.size() - 1) / (most - 1)]);
  return chosen;
}

std::vector<double> distinct_values(Rows rows, std::size_t column) {
  std::set<double> values;
  for (const io::Row& row : rows) {
    if (const double value = report::to_coordinate(row[column]); !std::isnan(value)) values.insert(value);
  }
  return {values.begin(), values.end()};
}

/// Which column is the abscissa, and which, if any, tells the curves apart.
struct Layout {
  std::size_t along = 0;
  std::optional<std::size_t> across;
  std::vector<double> curves{0};
  std::size_t curves_given = 1;
};

Layout lay_out(Rows rows, std::size_t coordinates) {
  if (coordinates < 2) return {};
  const std::array values{distinct_values(rows, 0), distinct_values(rows, 1)};
  const std::size_t along = values[1].size() > values[0].size() ? 1 : 0, across = 1 - along;
  return {along, across, spread<double>(values[across], most_curves), values[across].size()};
}

report::Chart chart_of(const io::Heading& heading, Rows rows, const Layout& layout, std::size_t column) {
  const std::string& field = heading.columns[column];
  // A density is read by its area, and a probability from 0 to 1.
  const bool is_linear = field == "cdf" || (field == "density" && heading.columns[layout.along] == "x");
  report::Chart chart{.title = field,
                      .x = {heading.columns[layout.along], report::Scale::automatic},
                      .y = {field, is_linear ? report::Scale::linear : report::Scale::automatic}};
  for (const double curve : layout.curves) {
    report::Series series;
    if (layout.across) series.label = fmt::format("{} = {:.6g}", heading.columns[*layout.across], curve);
    for (const io::Row& row : rows) {
      if (layout.across && report::to_coordinate(row[*layout.across]) != curve) continue;
      series.x.push_back(report::to_coordinate(row[layout.along]));
      series.y.push_back(report::to_coordinate(row[column]));
    }
    if (series.x.size() <= most_points_marked) series.style = report::Style::line_and_points;
    chart.series.push_back(std::move(series));
  }
  return chart;
}

void add_charts(report::Page& page, const Quantity& quantity, const io::Heading& heading, Rows rows,
                std::span<const Marker> markers) {
  const std::size_t coordinates = quantity.coordinates().size();
  const Layout layout = lay_out(rows, coordinates);
  const std::vector<std::string>& fields = quantity.fields();
  std::vector<report::Chart> charts;
  for (std::size_t column = coordinates; column < heading.columns.size(); ++column) {
    const std::string& name = heading.columns[column];
    if (std::find(fields.begin(), fields.end(), name) == fields.end()) continue;
    report::Chart chart = chart_of(heading, rows, layout, column);
    const bool is_main = name == quantity.name();
    for (const Marker& marker : markers) {
      if (layout.along + 1 == coordinates && (is_main || !marker.y)) chart.markers.push_back(marker);
    }
    charts.insert(is_main ? charts.begin() : charts.end(), std::move(chart));
  }
  std::string caption =
      "The curves join certified values. Infinite and undecided values leave gaps, as do zeros on a "
      "logarithmic axis.";
  if (layout.curves.size() < layout.curves_given) {
    caption += fmt::format(" {} of the {} values of {} are drawn.", layout.curves.size(), layout.curves_given,
                           heading.columns[*layout.across]);
  }
  page.figures(charts, caption);
}

bool is_undecided(const io::Row& row) {
  return std::any_of(row.begin(), row.end(), [](const io::Cell& cell) {
    const auto* value = std::get_if<Value>(&cell);
    return value != nullptr && value->status() == Status::undecided;
  });
}

}  // namespace

std::string plot_page(const catalog::Entry& entry, const Quantity& quantity, const io::Heading& heading, Rows rows,
                      std::span<const Marker> markers) {
  report::Page page(fmt::format("rmtcert {} {}", entry.usage.model, entry.usage.quantity), entry.usage.summary);
  page.describe(heading);
  if (const auto undecided = std::count_if(rows.begin(), rows.end(), is_undecided); undecided > 0) {
    page.callout(fmt::format("{} of these {} rows are undecided.", undecided, rows.size()), report::Tone::warning);
  }
  if (!quantity.coordinates().empty() && rows.size() > 1) add_charts(page, quantity, heading, rows, markers);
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
  return page.html();
}

}  // namespace rmtcert::cli
