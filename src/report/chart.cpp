#include "report/chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <string_view>

#include "report/escape.hpp"
#include "report/ruler.hpp"
#include "report/thinning.hpp"

namespace rmtcert::report {
namespace {

// The drawing is narrow, so that its text can still be read when it shrinks to a phone.
constexpr double width = 480, plot_left = 66, plot_width = 398, plot_top = 30, plot_height = 240;
constexpr double legend_top = plot_top + plot_height + 58, line_height = 18, character_width = 7.1;
constexpr int curve_columns = 800, point_cells = 120;

/// Okabe and Ito's colours, which stay distinct under every common colour blindness; grey replaces their yellow.
constexpr std::array<std::string_view, 7> palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                  "#e69f00", "#56b4e9", "#777777"};
/// Path data from a point's centre: a disc, a square, a triangle, a diamond and an inverted triangle.
constexpr std::array<std::string_view, 5> shapes{"m-2.6 0a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0-5.2 0z",
                                                 "m-2.3-2.3h4.6v4.6h-4.6z", "m0-3.4 3.1 5.4h-6.2z",
                                                 "m0-3.3 3.3 3.3-3.3 3.3-3.3-3.3z", "m0 3.4 3.1-5.4h-6.2z"};
constexpr std::string_view ink = "#1c2430", rule_colour = "#6b7480";

struct Pen {
  std::string_view colour;
  std::string_view shape;
};

Pen pen_of(const Series& series, std::size_t place) {
  if (series.colour && *series.colour < 0) return {ink, shapes[0]};
  const std::size_t index = series.colour ? static_cast<std::size_t>(*series.colour) : place;
  return {palette[index % palette.size()], shapes[index % shapes.size()]};
}

bool has_line(Style style) { return style != Style::points && style != Style::histogram; }
bool has_points(Style style) { return style == Style::points || style == Style::line_and_points; }

double text_width(std::string_view text) {
  return character_width * static_cast<double>(std::count_if(text.begin(), text.end(), starts_character));
}

std::string text_at(double x, double y, std::string_view text, std::string_view attributes = {}) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", x, y, attributes, escape(text));
}

std::string stroke(std::string_view path, std::string_view colour, double thickness, bool is_dashed = false) {
  if (path.empty()) return {};
  return fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}"{}/>)", path, colour, thickness,
                     is_dashed ? R"( stroke-dasharray="5 4")" : "");
}

std::string fill(std::string_view path, std::string_view colour, double opacity) {
  if (path.empty()) return {};
  return fmt::format(R"(<path d="{}" fill="{}" fill-opacity="{}"/>)", path, colour, opacity);
}

double pixel_x(double place) { return plot_left + place * plot_width; }
double pixel_y(double place) { return plot_top + (1 - place) * plot_height; }
std::string pixel(Spot spot) { return fmt::format("{:.1f} {:.1f}", pixel_x(spot.x), pixel_y(spot.y)); }

void require_matching_lengths(const Series& series) {
  const std::size_t extra = series.style == Style::histogram && !series.x.empty() ? 1 : 0;
  if (series.x.size() != series.y.size() + extra || (!series.error.empty() && series.error.size() != series.y.size())) {
    throw std::invalid_argument("the lengths in a chart's series disagree");
  }
}

Ruler fit_x(const Chart& chart) {
  std::vector<double> values;
  for (const Series& series : chart.series) values.insert(values.end(), series.x.begin(), series.x.end());
  for (const Marker& marker : chart.markers) {
    if (marker.y) values.push_back(marker.x);
  }
  return {chart.x, values};
}

Ruler fit_y(const Chart& chart) {
  Axis axis = chart.y;
  std::vector<double> values;
  for (const Series& series : chart.series) {
    values.insert(values.end(), series.y.begin(), series.y.end());
    for (std::size_t i = 0; i < series.error.size(); ++i) {
      values.push_back(series.y[i] + series.error[i]);
      // A bar that reaches below zero must not rule out a logarithmic axis.
      if (axis.scale == Scale::linear || series.y[i] > series.error[i]) values.push_back(series.y[i] - series.error[i]);
    }
    if (series.style == Style::histogram && !axis.least) axis.least = 0;
  }
  for (const Marker& marker : chart.markers) {
    if (marker.y) values.push_back(*marker.y);
  }
  return {axis, values};
}

/// The room that a marker's label takes.
struct Label {
  double left = 0;
  double right = 0;
  double baseline = 0;

  [[nodiscard]] bool overlaps(const Label& other) const {
    constexpr double height = 12;
    return left < other.right && other.left < right && std::abs(baseline - other.baseline) < height;
  }
};

/// Draws in the coordinates of the data.
class Plot {
 public:
  explicit Plot(const Chart& chart) : x_(fit_x(chart)), y_(fit_y(chart)) {}

  [[nodiscard]] std::string axes() const {
    std::string grid, labels;
    for (const Tick& tick : x_.ticks()) {
      grid += fmt::format("M{}v{}", pixel({tick.position, 1}), plot_height);
      labels += text_at(pixel_x(tick.position), pixel_y(0) + 17, tick.text, R"(text-anchor="middle")");
    }
    for (const Tick& tick : y_.ticks()) {
      grid += fmt::format("M{}h{}", pixel({0, tick.position}), plot_width);
      labels += text_at(plot_left - 5, pixel_y(tick.position) + 4, tick.text, R"(text-anchor="end")");
    }
    labels += text_at(pixel_x(0.5), pixel_y(0) + 36, x_.label(), R"(text-anchor="middle")");
    labels += text_at(-pixel_y(0.5), 12, y_.label(), R"svg(text-anchor="middle" transform="rotate(-90)")svg");
    const std::string frame = fmt::format("M{}v{}h{}", pixel({0, 1}), plot_height, plot_width);
    return stroke(grid, "#e6e9ed", 1) + stroke(frame, rule_colour, 1) + labels;
  }

  [[nodiscard]] std::string series(const Series& series, const Pen& pen) const {
    if (series.style == Style::histogram) return histogram(series, pen);
    std::vector<Spot> spots(series.y.size());
    for (std::size_t i = 0; i < spots.size(); ++i) spots[i] = {x_.position(series.x[i]), y_.position(series.y[i])};
    std::string dots, bars, curve;
    for (const std::size_t i : thin_points(spots, point_cells)) {
      if (has_points(series.style)) dots += fmt::format("M{}{}", pixel(spots[i]), pen.shape);
      if (!series.error.empty()) bars += error_bar(spots[i].x, series.y[i], series.error[i]);
    }
    if (has_line(series.style)) {
      for (const auto& piece : thin_curve(std::move(spots), curve_columns)) curve += polyline(piece) + "h0";
    }
    return stroke(curve, pen.colour, 1.7, series.style == Style::dashed) + stroke(bars, pen.colour, 1) +
           fill(dots, pen.colour, 0.85);
  }

  /// A label that would run into one of those `drawn` is left out.
  [[nodiscard]] std::string marker(const Marker& marker, std::vector<Label>& drawn) const {
    const Spot spot{x_.position(marker.x), marker.y ? y_.position(*marker.y) : 1};
    if (!(spot.x >= 0 && spot.x <= 1 && spot.y >= 0 && spot.y <= 1)) return {};
    const bool is_right = spot.x > 0.6;
    const double label_y = pixel_y(spot.y) + (!marker.y ? -1 : spot.y > 0.9 ? 16 : -9);
    const double left = pixel_x(spot.x) + (is_right ? -5 - text_width(marker.label) : 5);
    const Label room{left, left + text_width(marker.label), label_y};
    const bool has_room =
        std::none_of(drawn.begin(), drawn.end(), [&](const Label& one) { return one.overlaps(room); });
    if (has_room) drawn.push_back(room);
    const std::string label = marker.label.empty() || !has_room
                                  ? ""
                                  : text_at(pixel_x(spot.x) + (is_right ? -5 : 5), label_y, marker.label,
                                            is_right ? R"(font-size="11" text-anchor="end")" : R"(font-size="11")");
    if (!marker.y) return stroke(fmt::format("M{}v{}", pixel(spot), plot_height), rule_colour, 0.8, true) + label;
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4.5" fill="none" stroke="{}" stroke-width="1.6"/>{})",
                       pixel_x(spot.x), pixel_y(spot.y), ink, label);
  }

 private:
  static std::string polyline(std::span<const Spot> spots) {
    std::string path;
    for (const Spot& spot : spots) path += (path.empty() ? "M" : " ") + pixel(spot);
    return path;
  }

  /// The place of a value that may lie below a logarithmic axis, as the foot of a bar can.
  [[nodiscard]] double place_or_floor(double value) const {
    const double place = y_.position(value);
    return std::isnan(place) ? 0 : place;
  }

  [[nodiscard]] std::string error_bar(double place, double value, double error) const {
    const double top = y_.position(value + error);
    if (std::isnan(top)) return {};
    return fmt::format("M{}m-2.5 0h5m-2.5 0V{:.1f}m-2.5 0h5", pixel({place, top}),
                       pixel_y(place_or_floor(value - error)));
  }

  [[nodiscard]] std::string histogram(const Series& series, const Pen& pen) const {
    std::vector<Spot> corners;
    for (std::size_t i = 0; i < series.y.size(); ++i) {
      for (const double x : {series.x[i], series.x[i + 1]})
        corners.push_back({x_.position(x), place_or_floor(series.y[i])});
    }
    std::string outline;
    for (const auto& piece : thin_curve(std::move(corners), curve_columns)) {
      outline +=
          fmt::format("{}V{:.1f}H{:.1f}z", polyline(piece), pixel_y(place_or_floor(0)), pixel_x(piece.front().x));
    }
    return fill(outline, pen.colour, 0.35);
  }

  Ruler x_;
  Ruler y_;
};

std::string legend_key(Style style, const Pen& pen, double x, double y) {
  if (style == Style::histogram) return fill(fmt::format("M{:.1f} {:.1f}h20v10h-20z", x, y - 5), pen.colour, 0.35);
  std::string key;
  if (has_line(style)) key += stroke(fmt::format("M{:.1f} {:.1f}h20", x, y), pen.colour, 1.7, style == Style::dashed);
  if (has_points(style)) key += fill(fmt::format("M{:.1f} {:.1f}{}", x + 10, y, pen.shape), pen.colour, 0.85);
  return key;
}

struct Legend {
  std::string svg;
  double bottom = legend_top - 14;
};

/// The labels flow under the plot, like words in a paragraph.
Legend lay_out_legend(const Chart& chart) {
  constexpr double left = 20, key_width = 25, spacing = 12;
  Legend legend;
  double x = left, y = legend_top;
  for (std::size_t place = 0; place < chart.series.size(); ++place) {
    const Series& series = chart.series[place];
    if (series.label.empty()) continue;
    const double entry_width = key_width + text_width(series.label);
    if (x > left && x + entry_width > width) {
      x = left;
      y += line_height;
    }
    legend.svg += legend_key(series.style, pen_of(series, place), x, y - 4) + text_at(x + key_width, y, series.label);
    legend.bottom = y + 8;
    x += entry_width + spacing;
  }
  return legend;
}

}  // namespace

std::string to_svg(const Chart& chart) {
  for (const Series& series : chart.series) require_matching_lengths(series);
  const Plot plot(chart);
  const Legend legend = lay_out_legend(chart);

  std::string svg = fmt::format(
      R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}" font-size="12.5" fill="{}" stroke-linejoin="round" )"
      R"(stroke-linecap="round">)",
      width, legend.bottom, escape(chart.title.empty() ? chart.y.label + " against " + chart.x.label : chart.title),
      ink);
  // A long title shrinks to fit. Its bold letters are wider by about a sixth.
  constexpr double title_size = 13, bold_factor = 1.17;
  const double size = title_size * std::min(1.0, width / (bold_factor * text_width(chart.title) + 1));
  svg += text_at(width / 2, 14, chart.title,
                 fmt::format(R"(text-anchor="middle" font-weight="600" font-size="{:.1f}")", size));
  svg += plot.axes();
  // A nested <svg> clips without an id, which could clash with another chart's in the same notebook.
  constexpr double bleed = 4;
  svg += fmt::format(R"(<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}" overflow="hidden">)",
                     plot_left - bleed, plot_top - bleed, plot_width + 2 * bleed, plot_height + 2 * bleed);
  for (std::size_t place = 0; place < chart.series.size(); ++place) {
    svg += plot.series(chart.series[place], pen_of(chart.series[place], place));
  }
  svg += "</svg>";
  std::vector<Label> labels;
  for (const Marker& marker : chart.markers) svg += plot.marker(marker, labels);
  return svg + legend.svg + "</svg>";
}

std::string to_svg_document(std::span<const Chart> charts) {
  constexpr std::size_t abreast = 2;
  constexpr double margin = 8;
  std::string panels;
  double top = margin;
  double bottom = top;
  for (std::size_t i = 0; i < charts.size(); ++i) {
    if (i % abreast == 0) top = bottom;
    const double height = lay_out_legend(charts[i]).bottom;
    panels += fmt::format(R"(<svg x="{}" y="{}" width="{}" height="{}">{}</svg>)",
                          margin + static_cast<double>(i % abreast) * (width + margin), top, width, height,
                          to_svg(charts[i]));
    bottom = std::max(bottom, top + height + margin);
  }
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                     R"(font-family="Helvetica,Arial,sans-serif"><rect width="{0}" height="{1}" fill="#fff"/>{2}</svg>)"
                     "\n",
                     margin + static_cast<double>(std::min(charts.size(), abreast)) * (width + margin), bottom, panels);
}

}  // namespace rmtcert::report
