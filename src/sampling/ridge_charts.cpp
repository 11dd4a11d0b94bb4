#include "sampling/ridge_charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "rmtcert/numeric/errors.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::sampling {
namespace {

using report::Chart;
using report::Scale;
using report::Series;

constexpr std::size_t points_on_a_curve = 120;

/// At most six of the values that a member takes, spread evenly, with the least and the greatest.
template <class T>
std::vector<T> chosen_curves(std::span<const FitPoint> points, T FitPoint::*member) {
  constexpr std::size_t most = 6;
  std::set<T> distinct;
  for (const FitPoint& point : points) distinct.insert(point.*member);
  const std::vector<T> values(distinct.begin(), distinct.end());
  if (values.size() <= most) return values;
  std::vector<T> chosen;
  for (std::size_t k = 0; k < most; ++k) chosen.push_back(values[k * (values.size() - 1) / (most - 1)]);
  return chosen;
}

report::Axis error_axis() { return {.label = "generalisation error", .scale = Scale::automatic}; }

/// Keeps a peak at the interpolation threshold from flattening the rest.
void clip_peaks(Chart& chart) {
  std::vector<double> heights;
  for (const Series& series : chart.series) {
    std::ranges::copy_if(series.y, std::back_inserter(heights), [](double y) { return y > 0; });
  }
  if (heights.empty()) return;
  std::ranges::sort(heights);
  const double ceiling = 10 * heights[heights.size() * 9 / 10];
  if (heights.back() > ceiling) chart.y.most = ceiling;
}

/// The optimum as a marker. Its x is 0 or infinite at an end, and NaN where the optimum is not known.
report::Marker optimum_at(const Ridge& ridge, std::size_t n) {
  try {
    const OptimalRidge optimum = ridge.optimal(n, chart_accuracy());
    const double gamma = optimum.gamma.status() == Status::infinite ? INFINITY : plotted(optimum.gamma);
    return {gamma, plotted(optimum.error)};
  } catch (const InputError&) {
    return {NAN};
  }
}

bool is_drawable(double gamma) { return gamma > 1e-290 && gamma < 1e290; }

}  // namespace

Rational gamma_of(Penalty kind, const Rational& penalty, const Rational& n) {
  return kind == Penalty::gamma ? penalty : penalty / n;
}

void add_point(Series& series, double x, const Mean& mean) {
  series.x.push_back(x);
  series.y.push_back(mean.value);
  series.error.push_back(mean.standard_error);
}

Chart learning_chart(const Ridge& ridge, Penalty kind, std::span<const FitPoint> points) {
  const std::vector<std::size_t> sizes = chosen_curves(points, &FitPoint::n);
  const double widening = sizes.size() == 1 ? 4 : 1;
  const double least = static_cast<double>(sizes.front()) / widening;
  const double most = static_cast<double>(sizes.back()) * widening;
  const bool is_logarithmic = most > 15 * least;
  Chart chart{"Learning curves", {"samples n", is_logarithmic ? Scale::log : Scale::linear}, error_axis()};
  int colour = 0;
  for (const Rational& penalty : chosen_curves(points, &FitPoint::penalty)) {
    Series fits{.style = report::Style::points, .colour = colour};
    for (const FitPoint& point : points) {
      if (point.penalty == penalty) add_point(fits, static_cast<double>(point.n), point.error);
    }
    std::vector<double> abscissae = grid(least, most, points_on_a_curve, is_logarithmic);
    abscissae.insert(abscissae.end(), fits.x.begin(), fits.x.end());
    const std::string label = fmt::format("{} = {:.4g}", kind == Penalty::gamma ? "γ" : "λ", penalty.to_double());
    chart.series.push_back(certified_curve(label, colour++, abscissae, [&](const Rational& n) {
      return ridge.error(n, gamma_of(kind, penalty, n), chart_accuracy()).error;
    }));
    chart.series.push_back(std::move(fits));
  }
  clip_peaks(chart);
  return chart;
}

Chart ridge_chart(const Ridge& ridge, Penalty kind, std::span<const FitPoint> points) {
  const std::vector<std::size_t> sizes = chosen_curves(points, &FitPoint::n);
  Chart chart{"Error against the ridge", {"ridge γ", Scale::log}, {error_axis().label, Scale::log}};
  std::vector<std::string> labels;
  std::set<double> landmarks;
  for (const std::size_t n : sizes) {
    Series fits{.style = report::Style::points, .colour = static_cast<int>(labels.size())};
    for (const FitPoint& point : points) {
      const double gamma = gamma_of(kind, point.penalty, n).to_double();
      if (point.n == n && is_drawable(gamma)) add_point(fits, gamma, point.error);
    }
    landmarks.insert(fits.x.begin(), fits.x.end());
    chart.series.push_back(std::move(fits));
    const report::Marker optimum = optimum_at(ridge, n);
    labels.push_back(fmt::format("n = {}, ", n) +
                     (std::isnan(optimum.x) ? "best γ undecided" : fmt::format("best γ = {:.3g}", optimum.x)));
    if (!is_drawable(optimum.x)) continue;
    landmarks.insert(optimum.x);
    chart.markers.push_back(optimum);
  }
  if (landmarks.empty()) landmarks = {1e-3, 1};
  const std::vector<double> gammas = grid(*landmarks.begin() / 10, *landmarks.rbegin() * 10, points_on_a_curve, true);
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    chart.series.push_back(certified_curve(labels[k], static_cast<int>(k), gammas, [&](const Rational& gamma) {
      return ridge.error(sizes[k], gamma, chart_accuracy()).error;
    }));
  }
  if (!chart.markers.empty()) chart.markers.back().label = "optimum";
  return chart;
}

}  // namespace rmtcert::sampling
