#include <algorithm>

#include "catalog/activation.hpp"
#include "catalog/network.hpp"
#include "catalog/population.hpp"
#include "catalog/ridge.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

DenseCovariance repaired(DenseCovariance covariance, Arguments& arguments) {
  if (arguments.has("rank")) {
    covariance = covariance.truncated(arguments.integer("rank", 0, static_cast<long>(covariance.size())));
  }
  return arguments.flag("clip") ? covariance.clipped() : covariance;
}

/// Before --rank and --clip change a matrix, so that a sweep of those has one decomposition.
RidgeInput read_whole_population(Arguments& arguments) {
  const std::string kind = arguments.one_of({"eigenvalues", "power-law", "covariance", "features", "network"});
  RidgeInput input;
  if (kind == "covariance") {
    input.dense.emplace(arguments.matrix("covariance"));
  } else if (kind == "features") {
    const Array features = arguments.matrix("features", "labels");
    input.dense =
        DenseCovariance::of_features(features, arguments.flag("no-center") ? Centring::none : Centring::subtract_mean);
  } else if (kind == "network") {
    input.network = read_network(arguments);
    input.dense.emplace(input.network->omega());
    input.notes = input.network->notes();
  } else {
    SpectrumInput read = read_spectrum(arguments);
    input.spectrum = read.spectrum;
    input.notes = std::move(read.notes);
  }
  return input;
}

/// A matrix with one column may be typed as a list.
Array read_matrix_or_list(Arguments& arguments, const std::string& name, bool is_column) {
  if (!is_column) return arguments.matrix(name);
  const Array list = arguments.list(name);
  std::vector<Rational> entries;
  for (std::size_t index = 0; index < list.size(); ++index) entries.push_back(list[index]);
  return entries;
}

Labels read_labels(Arguments& arguments, const std::optional<Linearization>& network) {
  const std::string kind = arguments.one_of({"theta", "target-power", "target-power-law", "label-variance", "labels"});
  if (kind == "labels") return ObservedLabels{arguments.list("labels")};
  if (kind == "label-variance")
    return GeneralLabels{arguments.list("cross-covariance"), arguments.number("label-variance")};

  if (kind == "target-power-law") {
    const Rational exponent = arguments.number(kind);
    return TargetPower::power_law(exponent, arguments.number("noise-variance", 0));
  }
  const Array vector = arguments.list(kind);
  const Rational noise = arguments.number("noise-variance", 0);
  if (kind == "target-power") return TargetPower{vector, noise};
  if (network && network->has_teacher()) return TeacherLabels{network->psi(), network->phi(), vector, noise};
  if (!arguments.has("teacher-covariance") && !arguments.has("cross-covariance")) return LinearLabels{vector, noise};
  const bool is_scalar = vector.size() == 1;
  return TeacherLabels{read_matrix_or_list(arguments, "teacher-covariance", is_scalar),
                       read_matrix_or_list(arguments, "cross-covariance", is_scalar), vector, noise};
}

RidgeInput read_labelled(Arguments& arguments) {
  RidgeInput input = read_ridge_population(arguments);
  input.labels = read_labels(arguments, input.network);
  const bool has_moments =
      std::holds_alternative<GeneralLabels>(input.labels) || std::holds_alternative<TeacherLabels>(input.labels);
  if (has_moments && input.spectrum && input.spectrum->is_truncated())
    input.notes.emplace_back("--rank also set E[x y] to zero beside each zero eigenvalue.");
  return input;
}

std::optional<RandomFeatures> read_features(Arguments& arguments) {
  if (!arguments.has("width") && !arguments.has("activation") && !arguments.has("eta")) return std::nullopt;
  const Rational width = arguments.number("width");
  if (arguments.one_of({"activation", "eta"}) == "activation")
    return RandomFeatures{width, read_activation(arguments), arguments.number("sigma-w", 1)};
  return RandomFeatures{.width = width, .eta = arguments.number("eta"), .zeta = arguments.number("zeta")};
}

}  // namespace

Ridge RidgeProblem::model() const {
  const Ridge ridge = allows_negative ? of_inputs.with_negative_ridges() : of_inputs;
  if (!features) return ridge;
  return features->activation ? ridge.with_random_features(features->width, *features->activation, features->sigma_w)
                              : ridge.with_random_features(features->width, features->eta, features->zeta);
}

Options ridge_population_options() {
  return spectrum_options() +
         Options{{"covariance", Type::matrix, "The population covariance itself"},
                 {"features", Type::matrix, "Samples, one in each row, whose covariance is the population's"},
                 {"no-center", Type::flag, "Do not subtract the means of --features and --labels"},
                 {"network", Type::text, "A network, whose linearised features are the population", "FILE.json"}};
}

Options ridge_label_options() {
  return {{"theta", Type::list, "Linear labels y = theta . x + noise; with a teacher, its readout"},
          {"target-power", Type::list, "The target's power in each eigenvector"},
          {"target-power-law", Type::number, "The exponent B of the target's power j^-B in eigenvector j"},
          {"noise-variance", Type::number, "The label noise, beside --theta or the target's power (default: 0)"},
          {"cross-covariance", Type::list, "E[x y] beside --label-variance; E[x z^T] beside --teacher-covariance",
           "LIST|MATRIX"},
          {"label-variance", Type::number, "E[y^2], for any labels"},
          {"teacher-covariance", Type::matrix, "E[z z^T] for a teacher's features z"},
          {"labels", Type::list, "One label for each row of --features"}};
}

Options ridge_fit_options() {
  return Options{{"width", Type::number,
                  "Fit on this many random features of the inputs, which the population describes"}} +
         activation_options() +
         Options{{"sigma-w", Type::number, "Beside --activation: W has entries of variance sigma_w^2 / p (default 1)"},
                 {"eta", Type::number, "In place of --activation, the variance of a feature"},
                 {"zeta", Type::number, "The variance of its linear part, from 0 to eta"},
                 {"allow-negative", Type::flag, "Allow negative ridges, down to the least that has a root"}};
}

Options ridge_coordinate_options() {
  return {{"n", Type::coordinate, "The numbers of samples"},
          {"gamma", Type::coordinate, "The ridges, in |y - X w|^2 / n + gamma |w|^2; 0 is the limit"},
          {"lambda", Type::coordinate, "In place of --gamma, the ridges lambda = n gamma", {}, false, "gamma"}};
}

RidgeProblem read_ridge(Arguments& arguments, bool needs_labels) {
  // One Ridge serves every quantity, so it has labels whenever some are given.
  const auto is_given = [&](const Option& option) { return arguments.has(option.name); };
  const bool has_labels = needs_labels || std::ranges::any_of(ridge_label_options(), is_given);
  RidgeProblem problem = arguments.shared(has_labels ? "labelled ridge" : "ridge", [=](Arguments& given) {
    const RidgeInput input = has_labels ? read_labelled(given) : read_ridge_population(given);
    return RidgeProblem{input,
                        input.spectrum ? Ridge(*input.spectrum, input.labels) : Ridge(*input.dense, input.labels)};
  });
  problem.features = read_features(arguments);
  problem.allows_negative = arguments.flag("allow-negative");
  return problem;
}

RidgeInput read_ridge_population(Arguments& arguments) {
  RidgeInput input = arguments.shared("population", read_whole_population);
  if (input.dense) input.dense = repaired(*input.dense, arguments);
  return input;
}

Penalty read_penalty(const Arguments& arguments) {
  return arguments.one_of({"gamma", "lambda"}) == "gamma" ? Penalty::gamma : Penalty::lambda;
}

}  // namespace rmtcert::catalog
