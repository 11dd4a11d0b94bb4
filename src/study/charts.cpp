#include "study/charts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "study/tally.hpp"
#include "study/wording.hpp"

namespace rmtcert::study {
namespace {

using report::Chart;
using report::Series;
using report::Style;

/// The fewest digits at each place on the axis.
class LeastDigits {
 public:
  void add(double x, double digits) {
    double& least = digits_.try_emplace(x, digits).first->second;
    least = std::min(least, digits);
  }
  [[nodiscard]] Series series(std::string label, Style style, int colour) const {
    Series series{.label = std::move(label), .style = style, .colour = colour};
    for (const auto& [x, digits] : digits_) {
      series.x.push_back(x);
      series.y.push_back(digits);
    }
    return series;
  }

 private:
  std::map<double, double> digits_;
};

/// `position` is NaN for a case that is not drawn.
Chart chart_along(const Study& study, const Subject& subject, std::string title, report::Axis across,
                  const std::function<double(const Outcome&)>& position, Shown shown) {
  Chart chart{.title = std::move(title), .x = std::move(across), .y = {.label = "correct digits", .least = 0}};
  if (shown == Shown::main_methods) chart.y.most = std::ceil(type_digits(Method::double_bits)) + 1;
  LeastDigits limit;
  std::map<const Method*, LeastDigits> by_method;
  for (const Outcome& outcome : study.outcomes) {
    if (outcome.subject != &subject || outcome.results.empty() || std::isnan(position(outcome))) continue;
    limit.add(position(outcome), outcome.conditioning_limit);
    for (const Result& result : outcome.results) by_method[result.method].add(position(outcome), result.digits);
  }
  for (const Method& method : subject.equation->methods) {
    if (!by_method.contains(&method) || (shown == Shown::main_methods ? !method.is_main() : !method.is_ours()))
      continue;
    chart.series.push_back(
        by_method[&method].series(method.name, Style::line_and_points, colour_of(*subject.equation, method)));
  }
  const Style style = chart.series.empty() || chart.series.front().x.size() > 1 ? Style::dashed : Style::points;
  chart.series.push_back(limit.series("conditioning limit", style, Series::black));
  return chart;
}

Chart position_chart(const Study& study, const Subject& subject) {
  const std::vector<std::string>& names = subject.equation->coordinates;
  std::optional<std::size_t> varying;
  std::size_t most = 1;
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::set<Rational> values;
    for (const Case& at : subject.cases) values.insert(at.point[i]);
    if (values.size() > most) varying = i;
    most = std::max(most, values.size());
  }
  const auto position = [&](const Outcome& outcome) {
    return varying ? outcome.at().point[*varying].to_double() : static_cast<double>(outcome.index + 1);
  };
  return chart_along(study, subject, capitalised(subject.equation->title),
                     {varying ? names[*varying] : "case", report::Scale::automatic}, position, Shown::main_methods);
}

/// One chart for each value of a case's track or region, over the cases that are on a track.
Charts charts_by(std::string Case::*key, const Study& study, const Subject& subject, Shown shown) {
  Charts charts;
  std::set<std::string> drawn;
  for (const Case& at : subject.cases) {
    if (at.track.empty() || !drawn.insert(at.*key).second) continue;
    const auto is_drawn = [&](const Case& other) { return !other.track.empty() && other.*key == at.*key; };
    charts.push_back(digit_chart(study, subject, at.*key, is_drawn, shown));
  }
  return charts;
}

}  // namespace

int colour_of(const Equation& equation, const Method& method) {
  const int place = static_cast<int>(&method - equation.methods.data());
  const auto others =
      std::count_if(equation.methods.begin(), equation.methods.end(), [](const Method& one) { return !one.is_ours(); });
  return method.is_ours()                        ? place - static_cast<int>(others)
         : method.origin == Method::Origin::user ? place
                                                 : place + 1;
}

Chart digit_chart(const Study& study, const Subject& subject, std::string title,
                  const std::function<bool(const Case&)>& is_drawn, Shown shown) {
  const auto position = [&](const Outcome& outcome) {
    return is_drawn(outcome.at()) ? outcome.at().distance : std::nan("");
  };
  return chart_along(study, subject, std::move(title), {"relative distance", report::Scale::log}, position, shown);
}

Charts track_charts(const Study& study, const Subject& subject, Shown shown) {
  return charts_by(&Case::track, study, subject, shown);
}

Charts region_charts(const Study& study, const Subject& subject) {
  Charts charts = charts_by(&Case::region, study, subject, Shown::main_methods);
  for (Chart& chart : charts) chart.title = capitalised(chart.title);
  return charts.empty() ? Charts{position_chart(study, subject)} : charts;
}

}  // namespace rmtcert::study
