#include "verify/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sampling/rough.hpp"
#include "study/tally.hpp"

namespace rmtcert::verify {
namespace {

using report::Chart;
using report::Scale;
using report::Series;
using report::Style;

void add_point(Series& series, double x, double y) {
  series.x.push_back(x);
  series.y.push_back(y);
}

Chart density_chart(const std::string& title, const Quantity& density, std::span<const Interval> bulks,
                    std::size_t first_edge) {
  constexpr int steps = 100;
  Chart chart{.title = title, .x = {"x"}, .y = {.label = "density", .least = 0}};
  std::vector<double> x;
  for (const auto [left, right] : bulks) {
    // Chebyshev's points crowd at the edges, where the density is steepest.
    for (int i = 0; i <= steps; ++i)
      x.push_back(std::lerp(left, right, (1 - std::cos(std::numbers::pi * i / steps)) / 2));
    for (const double edge : {left, right}) chart.markers.push_back({edge, {}, std::to_string(first_edge++)});
  }
  chart.series.push_back(sampling::certified_curve("", 0, std::move(x), [&](const Rational& at) {
    return density.evaluate({&at, 1}, sampling::chart_accuracy())[0];
  }));
  // The density is unbounded at a hard edge.
  if (bulks.front().left == 0) chart.y.most = chart.series.front().y[steps / 16];
  return chart;
}

/// A track of ridges is drawn against the ridge itself.
Chart with_ridge_axis(Chart chart, const std::string& track) {
  if (track.ends_with("γ")) chart.x.label = "ridge γ";
  return chart;
}

}  // namespace

Charts headline_charts(const Survey& survey) {
  Charts charts;
  for (const Headline& headline : survey.plan.headlines) {
    const auto is_drawn = [&](const Case& at) { return at.track == headline.track; };
    charts.push_back(with_ridge_axis(
        digit_chart(survey.study, *survey.subject(headline.subject), headline.title, is_drawn, Shown::main_methods),
        headline.track));
  }
  return charts;
}

Charts density_charts(const std::string& title, const LawOutline& law) {
  constexpr double narrow_share = 0.01;
  const std::vector<Interval>& bulks = law.bulks;
  const auto is_narrow = [&](Interval bulk) { return bulk.right - bulk.left < narrow_share * bulks.back().right; };
  if (std::none_of(bulks.begin(), bulks.end(), is_narrow)) return {density_chart(title, law.density, bulks, 1)};
  Charts charts;
  for (std::size_t i = 0; i < bulks.size(); ++i)
    charts.push_back(density_chart(title, law.density, {&bulks[i], 1}, 2 * i + 1));
  return charts;
}

Charts subject_charts(const Study& study, const Subject& subject, Shown shown) {
  Charts charts = track_charts(study, subject, shown);
  for (Chart& chart : charts) {
    chart = with_ridge_axis(chart, chart.title);
    if (subject.equation->coordinates.size() > 1) chart.title = subject.description + ": " + chart.title;
  }
  return charts;
}

Chart residual_chart(const Study& study, const Equation& equation) {
  constexpr double least = 1e-20, most = 1e4;
  Chart chart{.title = equation.title,
              .x = {"interval residual", Scale::log, least, most},
              .y = {"proved relative error", Scale::log, least, most}};
  for (const Method& method : equation.methods) {
    if (!method.is_main()) continue;
    Series series{.label = method.name, .style = Style::points, .colour = colour_of(equation, method)};
    for (const Trial& trial : trials_of(study, method)) {
      const Result& result = *trial.result;
      if (!result.residual || !result.residual->is_finite()) continue;
      add_point(series, std::clamp(result.residual->approximate(), least, most),
                std::clamp(result.error.approximate(), least, most));
    }
    if (!series.x.empty()) chart.series.push_back(std::move(series));
  }
  if (!chart.series.empty())
    chart.series.push_back({"error = residual", Style::dashed, {least, most}, {least, most}, {}, Series::black});
  return chart;
}

Charts overflow_charts(const OverflowStudy& overflow) {
  Series finite{.label = "stays finite", .style = Style::points}, lost{.label = "overflows", .style = Style::points};
  for (const IterationProbe& at : overflow.grid) add_point(at.overflow_step ? lost : finite, at.x, at.multiplier);
  Series neutral{.label = "above this the root repels", .style = Style::dashed, .colour = Series::black};
  for (const double x : {0.0, overflow.grid.empty() ? 0 : overflow.grid.back().x}) add_point(neutral, x, 1);
  Chart multipliers{"Where it overflows", {"x"}, {"|F′(P)| at the true root", Scale::log}, {finite, lost, neutral}};
  for (const auto [left, right] : overflow.bulks)
    multipliers.markers.insert(multipliers.markers.end(), {{left}, {right}});

  constexpr std::size_t steps_shown = 16;
  Chart orbits{"How it overflows", {"steps before the overflow"}, {"decimal exponent of |P|"}};
  for (const IterationProbe& at : overflow.examples) {
    if (!at.overflow_step) continue;
    Series orbit{.label = fmt::format("x = {:.3g}", at.x), .style = Style::line_and_points};
    for (std::size_t back = 1; back < std::min(steps_shown, at.sizes.size()); ++back) {
      add_point(orbit, -static_cast<double>(back), std::log10(at.sizes[at.sizes.size() - 1 - back]));
    }
    orbits.series.push_back(std::move(orbit));
  }
  if (orbits.series.empty()) return {std::move(multipliers)};
  return {std::move(multipliers), std::move(orbits)};
}

Chart distance_chart(const std::vector<DrawSeries>& all) {
  Chart chart{"Distance from the law (estimates)", {"n₁", Scale::log}, {"Kolmogorov distance", Scale::log}};
  for (const auto& [activation, samples] : all) {
    Series series{.label = activation, .style = Style::line_and_points};
    for (const Draw& sample : samples) add_point(series, static_cast<double>(sample.dimensions.n1), sample.distance);
    chart.series.push_back(std::move(series));
  }
  return chart;
}

}  // namespace rmtcert::verify
