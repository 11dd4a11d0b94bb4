#include "catalog/ridge_trial.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "rmtcert/numeric/errors.hpp"
#include "sampling/feature_trials.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::catalog {
namespace {

/// The random layer of a problem that has one, for inputs whose variances have this sum.
sampling::RandomLayer random_layer(const RidgeProblem& problem, double trace) {
  const RandomFeatures& features = *problem.features;
  sampling::RandomLayer layer{static_cast<std::size_t>(features.width.to_long()), 0, features.activation};
  if (features.activation) {
    const Rational p = problem.input.dense ? problem.input.dense->size() : problem.input.spectrum->dimension();
    layer.deviation = features.sigma_w.to_double() / std::sqrt(p.to_double());
  } else {
    sampling::require_moderate(features.eta.to_double(), "--eta");
    layer.deviation = std::sqrt(features.zeta.to_double() / trace);
    layer.noise = std::sqrt((features.eta - features.zeta).to_double());
  }
  return layer;
}

PlannedTrial plan_holdout(const RidgeProblem& problem, const ObservedLabels& labels, std::size_t largest,
                          std::size_t ridges) {
  const std::size_t samples = labels.values.size();
  if (largest >= samples) {
    throw InputError(
        fmt::format("--n {} leaves none of the {} samples to test on; lower it, or give --gaussian", largest, samples));
  }
  sampling::require_drawable(samples, ridges, "the predictions (samples by ridges)");
  sampling::Dataset data = sampling::observed_dataset(*problem.input.dense, labels);
  const double trace = data.features.squaredNorm() / static_cast<double>(samples);
  return {problem.features ? sampling::holdout_trial(std::move(data), random_layer(problem, trace))
                           : sampling::holdout_trial(std::move(data)),
          fmt::format("Each trial fits n of the {} samples{} and tests on the rest; the formula takes the moments of "
                      "all of them as exact.",
                      samples, problem.features ? ", through a fresh W," : "")};
}

/// Nothing unless the population is a network's features as they are, and the labels are a readout of it.
std::optional<sampling::Source> real_network(const RidgeInput& input) {
  if (!input.network || input.dense->kept_rank()) return std::nullopt;
  const auto source = [&](const auto& labels) {
    return sampling::network_source(input.network->network(), sampling::to_doubles(labels.theta),
                                    labels.noise_variance.to_double());
  };
  if (const auto* linear = std::get_if<LinearLabels>(&input.labels)) return source(*linear);
  const auto* teacher = std::get_if<TeacherLabels>(&input.labels);
  return teacher != nullptr && input.network->has_teacher() ? std::optional(source(*teacher)) : std::nullopt;
}

}  // namespace

PlannedTrial plan_trial(const RidgeProblem& problem, bool is_gaussian, std::size_t largest, std::size_t ridges) {
  const RidgeInput& input = problem.input;
  const auto* observed = std::get_if<ObservedLabels>(&input.labels);
  if (observed != nullptr && !is_gaussian) return plan_holdout(problem, *observed, largest, ridges);

  const sampling::GaussianPopulation population = input.spectrum
                                                      ? sampling::gaussian_population(*input.spectrum, input.labels)
                                                      : sampling::gaussian_population(*input.dense, input.labels);
  const std::vector<double>& deviations = population.deviations;
  const std::size_t rank = deviations.size();
  sampling::require_drawable(largest, rank, "the training set (--n by the population's rank)");
  sampling::require_drawable(std::max(largest, rank), ridges, "the fits (--n or the rank, by ridges)");
  const std::optional<sampling::Source> network = is_gaussian ? std::nullopt : real_network(input);
  const std::string gaussian = fmt::format("n fresh Gaussian samples with these covariances, of rank {}", rank);
  if (!network && !problem.features) {
    return {sampling::gaussian_trial(population),
            fmt::format("Each trial fits {}, and takes the fit's exact test error.", gaussian), rank};
  }

  std::optional<sampling::RandomLayer> layer;
  if (problem.features)
    layer = random_layer(problem, std::inner_product(deviations.begin(), deviations.end(), deviations.begin(), 0.0));
  const bool is_projection = layer && !layer->activation && layer->noise == 0;
  return {sampling::sampled_trial(network.value_or(std::bind_front(&sampling::GaussianPopulation::draw, population)),
                                  layer),
          fmt::format("Each trial fits {}{}, and tests on {} more.",
                      network ? "the network's real features of n fresh Gaussian inputs" : gaussian,
                      layer ? ", through a fresh W" : "", sampling::test_samples),
          !layer ? rank : (is_projection ? std::min(rank, layer->width) : layer->width)};
}

}  // namespace rmtcert::catalog
