#include "catalog/ridge_sweep.hpp"

#include <algorithm>

#include "catalog/sweep_filter.hpp"
#include "ridge/filter_noise.hpp"
#include "ridge/model.hpp"

namespace rmtcert::catalog {
namespace {

/// Where each option that a filter can follow is in a setting, if it is swept.
struct RidgeVariation {
  RidgeVariation(const std::vector<std::string>& options, std::optional<RandomFeatures> features)
      : first(std::move(features)) {
    const auto place = [&](const char* name) {
      const auto found = std::ranges::find(options, name);
      followed += found != options.end() ? 1 : 0;
      return found != options.end() ? std::optional<std::size_t>(found - options.begin()) : std::nullopt;
    };
    width = place("width");
    eta = place("eta");
    zeta = place("zeta");
    noise = place("noise-variance");
  }

  /// eta and zeta, if either is swept.
  [[nodiscard]] std::pair<Rational, Rational> constants(std::span<const double> values) const {
    return {eta ? Rational::from_double(values[*eta]) : first->eta,
            zeta ? Rational::from_double(values[*zeta]) : first->zeta};
  }

  /// Linear features have a note less than the others.
  [[nodiscard]] bool accepts(std::span<const double> values) const {
    if ((width && values[*width] <= 0) || (noise && values[*noise] < 0)) return false;
    if (!eta && !zeta) return true;
    const auto [whole, linear] = constants(values);
    return linear.sign() > 0 && (first->zeta == first->eta ? linear == whole : linear < whole);
  }

  [[nodiscard]] detail::FeatureSetting apply(detail::FeatureSetting setting, std::span<const double> values) const {
    if (width) setting.width = detail::FastValue::exactly(values[*width]);
    if (!eta && !zeta) return setting;
    const auto [whole, linear] = constants(values);
    return {setting.width, detail::FastValue::of(linear), detail::FastValue::of(whole - linear)};
  }

  std::optional<RandomFeatures> first;
  std::size_t followed = 0;
  std::optional<std::size_t> width, eta, zeta, noise;
};

std::optional<SweepFilter> ridge_sweep_filter(Arguments& first, const std::vector<std::string>& options,
                                              bool is_error) {
  RidgeProblem problem = read_ridge(first, is_error);
  const RidgeVariation variation(options, problem.features);
  if (variation.followed != options.size()) return std::nullopt;
  const bool scales_noise = is_error && variation.noise;
  if (scales_noise) {
    first.set("noise-variance", Array{1});
    problem = read_ridge(first, is_error);
    if (problem.of_inputs.model()->target().noise != 1) return std::nullopt;
  }
  const std::shared_ptr<const detail::RidgeFilter> filter = problem.model().model()->filter();
  if (!filter) return std::nullopt;
  const detail::RidgeCoordinate coordinate{read_penalty(first) == Penalty::lambda, problem.allows_negative};
  const auto of_noise = std::make_shared<detail::NoiseSweep>(filter, coordinate);
  const auto run = [=, each = options.size()](std::span<const double> values, auto points, auto fields) {
    std::vector<detail::FeatureSetting> settings;
    std::vector<double> noises;
    const detail::FeatureSetting own = variation.first ? filter->setting() : detail::FeatureSetting();
    for (std::size_t start = 0; start < values.size(); start += each) {
      if (variation.first) settings.push_back(variation.apply(own, values.subspan(start, each)));
      if (scales_noise) noises.push_back(values[start + *variation.noise]);
    }
    if (scales_noise) {
      of_noise->error(settings, noises, points, fields);
    } else {
      filter->run(settings, points, coordinate, is_error, fields);
    }
  };
  return SweepFilter{[variation](std::span<const double> values) { return variation.accepts(values); }, run,
                     scales_noise};
}

}  // namespace

void offer_ridge_sweep(Arguments& arguments, bool is_error) {
  std::any& carried = arguments.carried();
  if (carried.has_value()) return;
  carried = SweepFilterOffer([is_error](Arguments& first, const std::vector<std::string>& options) {
    return ridge_sweep_filter(first, options, is_error);
  });
}

}  // namespace rmtcert::catalog
