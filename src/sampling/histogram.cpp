#include "sampling/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "rmtcert/numeric/errors.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::sampling {
namespace {

using report::Scale;
using report::Series;
using report::Style;

double just_below(double x) { return std::nextafter(x, -std::numeric_limits<double>::infinity()); }

/// The eigenvalues that are not zeros, atoms or outliers.
std::vector<double> ordinary_eigenvalues(const Comparison& comparison) {
  std::vector<double> ordinary;
  for (const double x : comparison.eigenvalues) {
    if (!std::ranges::binary_search(comparison.points, x) &&
        !std::ranges::binary_search(comparison.outliers, x, {}, &Outlier::eigenvalue))
      ordinary.push_back(x);
  }
  return ordinary;
}

/// Points for a curve over the histogram, closer together at the edges if there are few enough to see.
std::vector<double> curve_points(const Comparison& comparison, const Histogram& histogram) {
  constexpr std::size_t even_points = 300;
  constexpr std::size_t most_refined_bulks = 8;
  const double least = histogram.ends.front();
  const double most = histogram.ends.back();
  std::vector<double> points = grid(least, most, even_points, histogram.is_logarithmic);
  if (comparison.support.size() <= most_refined_bulks) {
    for (const SupportInterval& bulk : comparison.support) {
      const double left = bulk.left.to_double();
      const double right = bulk.right.to_double();
      for (const double t : {0.0, 1e-4, 1e-3, 2e-3, 5e-3, 0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5}) {
        points.insert(points.end(), {std::lerp(left, right, t), std::lerp(right, left, t)});
      }
    }
  }
  std::erase_if(points, [&](double x) { return x == 0 || x < least || x > most; });
  std::ranges::sort(points);
  return points;
}

report::Axis eigenvalue_axis(const Histogram& histogram) {
  return {.label = "eigenvalue x", .scale = histogram.is_logarithmic ? Scale::log : Scale::linear};
}

}  // namespace

Histogram make_histogram(const Comparison& comparison, std::size_t bins, Scale scale) {
  const std::vector<double> ordinary = ordinary_eigenvalues(comparison);
  if (bins == 0) bins = std::clamp<std::size_t>(std::lround(1.5 * std::sqrt(ordinary.size())), 8, 80);
  double least = comparison.support.empty() ? 0 : comparison.support.front().left.to_double();
  double most = comparison.support.empty() ? 1 : comparison.support.back().right.to_double();
  if (!ordinary.empty()) {
    least = std::min(least, just_below(ordinary.front()));
    most = std::max(most, ordinary.back());
  }
  // A bulk can be narrower than a double can tell.
  most = std::max(most, least + std::abs(least) * 1e-9);
  const bool is_crowded = !ordinary.empty() && ordinary[ordinary.size() / 2] - least < (most - least) / 50;
  Histogram histogram;
  const bool is_signed = !ordinary.empty() ? ordinary.front() < 0 : least < 0;
  if (is_signed && scale == Scale::log) throw InputError("`scale` cannot be log, as there are negative eigenvalues");
  histogram.is_logarithmic = scale == Scale::log || (scale == Scale::automatic && is_crowded && !is_signed);
  if (histogram.is_logarithmic) {
    least = std::max(least, comparison.resolution);
    if (least == 0 || least >= most) least = most * std::numeric_limits<double>::epsilon();
    if (!ordinary.empty()) least = std::clamp(least, ordinary.front() / 4, just_below(ordinary.front()));
  }
  histogram.ends = grid(least, most, bins + 1, histogram.is_logarithmic);
  const auto up_to = [&](std::size_t end) { return std::ranges::upper_bound(ordinary, histogram.ends[end]); };
  for (std::size_t k = 0; k < bins; ++k) histogram.counts.push_back(up_to(k + 1) - up_to(k));
  return histogram;
}

report::Chart density_chart(const Law& law, const Comparison& comparison, const Histogram& histogram,
                            std::string title) {
  Series bars{.label = "sample (estimate)", .style = Style::histogram, .x = histogram.ends, .colour = 0};
  for (std::size_t k = 0; k < histogram.counts.size(); ++k) {
    const double left = histogram.ends[k];
    const double right = histogram.ends[k + 1];
    const double width = histogram.is_logarithmic ? std::log(right / left) : right - left;
    bars.y.push_back(static_cast<double>(histogram.counts[k]) / static_cast<double>(comparison.eigenvalues.size()) /
                     width);
  }
  Series curve = certified_curve("certified density", 1, curve_points(comparison, histogram),
                                 [&](const Rational& x) { return law.density(x, chart_accuracy()); });
  if (histogram.is_logarithmic) std::ranges::transform(curve.x, curve.y, curve.y.begin(), std::multiplies());
  report::Axis height{.label = histogram.is_logarithmic ? "density of log x" : "density", .least = 0};
  // The density is unbounded at a hard edge, and would flatten the bars.
  const double ceiling = 1.5 * std::ranges::max(bars.y);
  if (ceiling > 0 && std::ranges::any_of(curve.y, [&](double y) { return y > ceiling; })) height.most = ceiling;
  return {std::move(title), eigenvalue_axis(histogram), std::move(height), {std::move(bars), std::move(curve)}};
}

report::Chart distribution_chart(const Law& law, const Comparison& comparison, const Histogram& histogram,
                                 std::string title) {
  Series steps{.label = "sample (estimate)", .colour = 0};
  const std::vector<double>& sorted = comparison.eigenvalues;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (sorted[i] <= histogram.ends.front() || sorted[i] > histogram.ends.back()) continue;
    steps.x.insert(steps.x.end(), {just_below(sorted[i]), sorted[i]});
    for (const std::size_t below : {i, i + 1}) {
      steps.y.push_back(static_cast<double>(below) / static_cast<double>(sorted.size()));
    }
  }
  Series curve = certified_curve("certified distribution", 1, curve_points(comparison, histogram),
                                 [&](const Rational& x) { return law.cdf(x, chart_accuracy()); });
  curve.style = Style::dashed;
  return {std::move(title),
          eigenvalue_axis(histogram),
          {.label = "share of eigenvalues up to x", .least = 0, .most = 1},
          {std::move(steps), std::move(curve)}};
}

}  // namespace rmtcert::sampling
