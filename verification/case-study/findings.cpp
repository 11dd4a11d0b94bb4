#include "findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sampling/rough.hpp"

namespace rmtcert::case_study {
namespace {

using io::Estimate;
using sampling::plotted;

struct Case {
  const FeatureMap* map;
  const Point* point;
};

/// The points of one ridge, or of all.
std::vector<Case> cases_of(const Study& study, std::optional<std::size_t> ridge = {}) {
  std::vector<Case> cases;
  for (const FeatureMap& map : study.maps) {
    for (std::size_t k = 0; k < map.points.size(); ++k) {
      if (ridge && k != *ridge) continue;
      for (const Point& point : map.points[k]) cases.push_back({&map, &point});
    }
  }
  return cases;
}

std::vector<Case> certified_worst_first(std::vector<Case> cases) {
  std::erase_if(cases, [](const Case& c) { return std::isnan(c.point->gap()); });
  std::ranges::stable_sort(cases, std::greater(), [](const Case& c) { return std::abs(c.point->gap()); });
  return cases;
}

std::vector<Case> misses_among(std::vector<Case> cases) {
  std::erase_if(cases, [](const Case& c) { return !c.point->is_miss(); });
  return certified_worst_first(std::move(cases));
}

io::Section tabulate(std::string name, const std::vector<Case>& cases) {
  io::Section section{std::move(name),
                      {"features", "ridge", "n", "gamma", "optimal_gamma", "formula", "real_fits", "standard_error",
                       "gap", "verdict", "gaussian_fits", "gaussian_standard_error"}};
  for (const auto& [map, point] : cases) {
    const std::string verdict = !point->formula.is_certified() ? "not compared" : point->is_miss() ? "miss" : "agrees";
    section.rows.push_back({map->name, std::string(point->optimal_gamma ? "optimal" : "fixed"), Rational(point->n),
                            point->gamma, point->optimal_gamma ? io::Cell(*point->optimal_gamma) : io::Cell(),
                            point->formula, Estimate{point->real.value}, Estimate{point->uncertainty},
                            Estimate{point->gap()}, verdict, Estimate{point->gaussian.value},
                            Estimate{point->gaussian.standard_error}});
  }
  return section;
}

std::string compare_features(const Study& study) {
  std::string errors;
  for (const FeatureMap& map : study.maps) {
    const Point& point = map.points.back().back();
    errors += fmt::format("{}{} {:.4f} ({:.4f})", errors.empty() ? "" : "; ", map.name, plotted(point.formula),
                          point.real.value);
  }
  return fmt::format("At n = {} and the optimal ridge, the formula (and the real fits) give: {}.",
                     study.settings.sizes.back(), errors);
}

std::string describe_fit(const Study& study, std::size_t ridge) {
  const std::vector<Case> cases = certified_worst_first(cases_of(study, ridge));
  if (cases.empty()) return fmt::format("At {} the formula has no certified finite value.", ridge_name(study, ridge));
  const auto& [map, worst] = cases.front();
  return fmt::format(
      "At {} the median gap is {:.1f}%, and the formula misses {} of {} points. The widest gap is {:+.0f}%, for the {} "
      "at "
      "n = {}: {:.4g} against real fits of {:.4g} ± {:.2g}.",
      ridge_name(study, ridge), 100 * std::abs(cases[cases.size() / 2].point->gap()), misses_among(cases).size(),
      cases.size(), 100 * worst->gap(), map->name, worst->n, plotted(worst->formula), worst->real.value,
      worst->uncertainty);
}

std::string explain_misses(const Study& study) {
  const std::vector<Case> misses = misses_among(cases_of(study));
  if (misses.empty()) return "No real fits lie more than three standard errors from the formula.";
  const auto optimistic = std::ranges::count_if(misses, [](const Case& c) { return c.point->gap() > 0; });
  const auto from_data = std::ranges::count_if(misses, [](const Case& c) {
    return std::abs(c.point->gaussian.value - plotted(c.point->formula)) <= 3 * c.point->gaussian.standard_error;
  });
  return fmt::format(
      "The formula is too low at {} of its {} misses. At {} of them it does agree with fits to Gaussian data of the "
      "same "
      "size and covariances, so there the cause is the data: features that are not Gaussian, or covariances that are "
      "only estimated.",
      optimistic, misses.size(), from_data);
}

std::string describe_rounding(const Study& study) {
  const std::vector<Case> all = cases_of(study);
  const std::vector<Case> certified = certified_worst_first(all);
  double widest = 0;
  for (const Case& c : certified) {
    const Ball& ball = c.point->formula.enclosure();
    widest = std::max(widest, (ball.radius() / ball.midpoint()).approximate());
  }
  return fmt::format(
      "The formula is certified at {} of {} points, and its relative rounding error there is proved to be under "
      "{:.1e}. "
      "A gap above that is the model's error or the samples'.",
      certified.size(), all.size(), 1.1 * widest);
}

}  // namespace

std::string ridge_name(const Study& study, std::size_t index) {
  const std::vector<Rational>& gammas = study.settings.gammas;
  return index < gammas.size() ? "γ = " + gammas[index].to_string() : "the optimal γ";
}

std::vector<std::string> findings(const Study& study) {
  std::vector<std::string> sentences{compare_features(study)};
  for (std::size_t k = 0; k <= study.settings.gammas.size(); ++k) sentences.push_back(describe_fit(study, k));
  sentences.insert(sentences.end(), {explain_misses(study), describe_rounding(study)});
  return sentences;
}

io::Section point_table(const Study& study) { return tabulate("rows", cases_of(study)); }

io::Section miss_table(const Study& study) { return tabulate("misses", misses_among(cases_of(study))); }

io::Section feature_table(const Study& study) {
  io::Section section{"features",
                      {"features", "training_steps", "dimension", "constant_features", "network_test_error"}};
  for (const FeatureMap& map : study.maps) {
    section.rows.push_back({map.name, map.steps ? io::Cell(static_cast<long>(*map.steps)) : io::Cell(),
                            static_cast<long>(map.dimension), static_cast<long>(map.constant_features),
                            map.output_error ? io::Cell(Estimate{*map.output_error}) : io::Cell()});
  }
  return section;
}

}  // namespace rmtcert::case_study
