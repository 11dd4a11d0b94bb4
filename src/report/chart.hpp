// Charts as SVG, with no script and no outside reference. Values that an axis cannot show (NaN, infinities, and
// on a logarithmic axis anything not positive) leave gaps. Long series are thinned to what the eye can tell
// apart, keeping every peak, so a chart's size is bounded whatever its input.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rmtcert::report {

enum class Scale {
  linear,
  log,
  automatic,  ///< log if the values are positive and span decades that a linear axis would hide
};

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
  /// By default the axis holds all the data. What lies beyond a given end is clipped.
  std::optional<double> least;
  std::optional<double> most;
};

enum class Style {
  line,  ///< joined in order of x
  dashed,
  points,
  line_and_points,
  histogram,  ///< x holds the ends of the bins, and so is one longer than y
};

struct Series {
  /// The colour of a reference curve.
  static constexpr int black = -1;

  std::string label;  ///< in the legend, unless empty
  Style style = Style::line;
  std::vector<double> x;
  std::vector<double> y;
  /// Empty, or the half-length of each point's error bar.
  std::vector<double> error;
  /// A place in the palette, which also sets the shape of points. By default, the series' place in its chart.
  std::optional<int> colour;
};

/// A marked point; or without a y, a vertical rule, as for an edge.
struct Marker {
  double x = 0;
  std::optional<double> y;
  std::string label;
};

struct Chart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<Marker> markers;
};

/// One <svg> element, which scales to its container. Throws std::invalid_argument if a series' lengths disagree.
[[nodiscard]] std::string to_svg(const Chart& chart);
/// A whole SVG file, on white, with the charts two abreast.
[[nodiscard]] std::string to_svg_document(std::span<const Chart> charts);

/// This byte of UTF-8 begins a character, and so takes room.
[[nodiscard]] constexpr bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

}  // namespace rmtcert::report
