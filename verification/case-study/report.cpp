#include "report.hpp"

#include <fmt/core.h>

#include <ostream>

#include "findings.hpp"
#include "io/output_file.hpp"
#include "io/table_writer.hpp"
#include "network.hpp"
#include "report/page.hpp"
#include "sampling/ridge_charts.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::case_study {
namespace {

using report::Chart;
using report::Scale;
using report::Series;
using report::Style;
using sampling::add_point;
using sampling::plotted;

const report::Axis size_axis{"training samples n", Scale::log};
const report::Axis error_axis{"generalisation error", Scale::log};

/// Pixels are black, and the stages of the network follow the palette.
Series series_for(const Study& study, std::size_t map, Style style) {
  return {
      .label = study.maps[map].name, .style = style, .colour = map == 0 ? Series::black : static_cast<int>(map) - 1};
}

/// A line for each kind of features, through `height` of its points at one ridge.
Chart chart_over_sizes(const Study& study, std::size_t ridge, report::Axis y, Style style,
                       double (*height)(const Point&)) {
  Chart chart{"At " + ridge_name(study, ridge), size_axis, std::move(y)};
  for (std::size_t map = 0; map < study.maps.size(); ++map) {
    Series& line = chart.series.emplace_back(series_for(study, map, style));
    for (const Point& point : study.maps[map].points[ridge]) {
      line.x.push_back(static_cast<double>(point.n));
      line.y.push_back(height(point));
    }
  }
  return chart;
}

Chart learning_curves(const Study& study, std::size_t ridge) {
  Chart chart = chart_over_sizes(study, ridge, error_axis, Style::line,
                                 [](const Point& point) { return plotted(point.formula); });
  for (std::size_t map = 0; map < study.maps.size(); ++map) {
    if (ridge < study.maps[map].curves.size()) {
      chart.series[map].x = study.maps[map].curves[ridge].x;
      chart.series[map].y = study.maps[map].curves[ridge].y;
    }
    Series fits{.style = Style::points, .colour = chart.series[map].colour};
    for (const Point& point : study.maps[map].points[ridge]) {
      add_point(fits, static_cast<double>(point.n), {point.real.value, point.uncertainty});
    }
    chart.series.push_back(std::move(fits));
  }
  return chart;
}

/// The least error against the steps of training, at the smallest, the middle and the largest n.
Chart training_curves(const Study& study) {
  const std::vector<std::size_t>& sizes = study.settings.sizes;
  Chart chart{"During training, at the optimal γ", {"training steps + 1", Scale::log}, error_axis};
  int colour = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (i != 0 && i != sizes.size() / 2 && i + 1 != sizes.size()) continue;
    Series formula{.label = fmt::format("n = {}", sizes[i]), .colour = colour};
    Series pixels{.style = Style::dashed, .colour = colour};
    Series fits{.style = Style::points, .colour = colour++};
    for (const FeatureMap& map : std::span(study.maps).subspan(1)) {
      const Point& point = map.points.back()[i];
      add_point(fits, static_cast<double>(*map.steps + 1), {point.real.value, point.uncertainty});
      formula.y.push_back(plotted(point.formula));
      pixels.y.push_back(plotted(study.maps.front().points.back()[i].formula));
    }
    formula.x = pixels.x = fits.x;
    chart.series.insert(chart.series.end(), {formula, pixels, fits});
  }
  return chart;
}

io::Heading heading_of(const Study& study) {
  const Settings& settings = study.settings;
  const auto exact = [](const std::vector<std::size_t>& list) {
    return Array(std::vector<Rational>(list.begin(), list.end()));
  };
  return {
      "ridge",
      "case-study",
      {{"data", settings.data},
       {"width", std::to_string(settings.width)},
       {"steps", exact(settings.steps)},
       {"n", exact(settings.sizes)},
       {"gamma", Array(settings.gammas)},
       {"trials", std::to_string(settings.trials)},
       {"seed", std::to_string(settings.seed)}},
      study_accuracy(),
      {"labels are +1 for even classes and -1 for odd ones; a fit minimises |y - X w|^2 / n + gamma |w|^2",
       fmt::format(
           "{} images train the network, {} give the covariances, {} supply the training sets and {} test the fits",
           study.network_images, study.covariance_images, study.regression_images, study.test_images),
       fmt::format("the network's features are relu(W2 relu(W1 x)); Adam trains it in batches of {} at a rate of {}",
                   Network::batch_size, Network::learning_rate),
       "the formula is certified for the covariances as estimated; all fits are estimates",
       "gap is real_fits / formula - 1; a miss is a difference of more than three standard errors",
       "those standard errors count the training sets, the test images and the covariance images"}};
}

void add_figures(report::Page& page, const Study& study) {
  const std::size_t optimal = study.settings.gammas.size();
  std::vector<Chart> fixed;
  for (std::size_t k = 0; k < optimal; ++k) fixed.push_back(learning_curves(study, k));
  page.heading("Fixed ridge");
  page.figures(fixed,
               "Figure 1. Lines are the certified formula. Points are real fits, with bars of one standard error.");
  page.heading("Optimal ridge");
  page.figures(std::vector{learning_curves(study, optimal), training_curves(study)},
               "Figure 2. The same at the ridge that is proved to minimise the formula. Dashed lines are pixels.");
  Chart ridges = chart_over_sizes(study, optimal, {"optimal γ", Scale::log}, Style::line_and_points,
                                  [](const Point& point) { return plotted(*point.optimal_gamma); });
  ridges.title = "The optimal ridge";
  page.figure(ridges, "Figure 3. An optimum at 0 or at infinity leaves a gap.");
}

void add_misses(report::Page& page, const Study& study) {
  std::vector<Chart> gaps;
  for (std::size_t k = 0; k <= study.settings.gammas.size(); ++k) {
    gaps.push_back(chart_over_sizes(study, k, {"gap, %"}, Style::line_and_points,
                                    [](const Point& point) { return 100 * point.gap(); }));
  }
  page.heading("Where the formula misses");
  page.figures(gaps, "Figure 4. How far the real fits lie above the formula.");
  const io::Section misses = miss_table(study);
  if (misses.rows.empty()) return page.paragraph("There are no misses.");
  page.table(
      {misses.columns, misses.rows, "Every miss, worst first, with fits to Gaussian data of the same covariances."});
}

std::string html_of(const Study& study) {
  report::Page page("Case study: even against odd classes", "Certified learning curves against real ridge fits");
  page.list(findings(study));
  page.describe(heading_of(study));
  add_figures(page, study);
  add_misses(page, study);
  for (const auto& [title, section] :
       {std::pair{"The features", feature_table(study)}, {"Every point", point_table(study)}}) {
    page.begin_details(title);
    page.table({section.columns, section.rows});
    page.end_details();
  }
  return page.html();
}

void write_json(const Study& study, std::ostream& out) {
  const io::Section points = point_table(study);
  io::Heading heading = heading_of(study);
  heading.columns = points.columns;
  io::Section sentences{"findings", {"text"}};
  for (const std::string& sentence : findings(study)) sentences.rows.push_back({sentence});
  const auto writer = io::make_writer(io::Format::json, heading, out, out);
  writer->write(points.rows);
  writer->finish(std::vector{feature_table(study), miss_table(study), sentences});
}

}  // namespace

void write_reports(const Study& study, const std::filesystem::path& folder) {
  io::OutputFile html((folder / "report.html").string());
  io::OutputFile json((folder / "report.json").string());
  html.stream() << html_of(study);
  write_json(study, json.stream());
  html.commit();
  json.commit();
}

}  // namespace rmtcert::case_study
