#include <algorithm>

#include "catalog/network.hpp"
#include "catalog/population.hpp"
#include "catalog/ridge.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

struct Population {
  RidgeInput input;
  std::optional<Linearization> network;
};

DenseCovariance repaired(DenseCovariance covariance, Arguments& arguments) {
  if (arguments.has("rank")) {
    covariance = covariance.truncated(arguments.integer("rank", 0, static_cast<long>(covariance.size())));
  }
  return arguments.flag("clip") ? covariance.clipped() : covariance;
}

/// Before --rank and --clip change a matrix, so that a sweep of those has one decomposition.
Population read_whole_population(Arguments& arguments) {
  const std::string kind = arguments.one_of({"eigenvalues", "power-law", "covariance", "features", "network"});
  Population population;
  RidgeInput& input = population.input;
  if (kind == "covariance") {
    input.dense.emplace(arguments.matrix("covariance"));
  } else if (kind == "features") {
    const Array features = arguments.matrix("features", "labels");
    input.dense =
        DenseCovariance::of_features(features, arguments.flag("no-center") ? Centring::none : Centring::subtract_mean);
  } else if (kind == "network") {
    population.network = read_network(arguments);
    input.dense.emplace(population.network->omega());
    input.notes = population.network->notes();
  } else {
    SpectrumInput read = read_spectrum(arguments);
    input.spectrum = read.spectrum;
    input.notes = std::move(read.notes);
  }
  return population;
}

Population read_population(Arguments& arguments) {
  Population population = arguments.shared("population", read_whole_population);
  if (population.input.dense) population.input.dense = repaired(*population.input.dense, arguments);
  return population;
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
  const std::string kind = arguments.one_of({"theta", "target-power", "label-variance", "labels"});
  if (kind == "labels") return ObservedLabels{arguments.list("labels")};
  if (kind == "label-variance")
    return GeneralLabels{arguments.list("cross-covariance"), arguments.number("label-variance")};

  const Array vector = arguments.list(kind);
  const Rational noise = arguments.number("noise-variance", 0);
  if (kind == "target-power") return TargetPower{vector, noise};
  if (network && network->has_teacher()) return TeacherLabels{network->psi(), network->phi(), vector, noise};
  if (!arguments.has("teacher-covariance") && !arguments.has("cross-covariance")) return LinearLabels{vector, noise};
  const bool is_scalar = vector.size() == 1;
  return TeacherLabels{read_matrix_or_list(arguments, "teacher-covariance", is_scalar),
                       read_matrix_or_list(arguments, "cross-covariance", is_scalar), vector, noise};
}

/// The rows of `matrix` beside a zero eigenvalue become zero. A matrix of another height is left to be refused.
Array projected(const Array& matrix, const Spectrum& spectrum) {
  if (matrix.size() % spectrum.size() != 0) return matrix;
  const std::size_t width = matrix.size() / spectrum.size();
  std::vector<Rational> entries;
  for (std::size_t index = 0; index < matrix.size(); ++index) {
    entries.push_back(spectrum.eigenvalue(index / width).is_zero() ? Rational() : matrix[index]);
  }
  return {std::move(entries), matrix.columns()};
}

/// --rank drops directions of the features, and E[x y] goes with them. A DenseCovariance does this itself.
void project_labels(RidgeInput& input) {
  if (auto* general = std::get_if<GeneralLabels>(&input.labels)) {
    general->cross_covariance = projected(general->cross_covariance, *input.spectrum);
  } else if (auto* teacher = std::get_if<TeacherLabels>(&input.labels)) {
    teacher->cross_covariance = projected(*teacher->cross_covariance.exact(), *input.spectrum);
  } else {
    return;
  }
  input.notes.emplace_back("--rank also set E[x y] to zero beside each zero eigenvalue.");
}

}  // namespace

Ridge RidgeInput::model() const { return spectrum ? Ridge(*spectrum, labels) : Ridge(*dense, labels); }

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
          {"noise-variance", Type::number, "The label noise, beside --theta or --target-power (default: 0)"},
          {"cross-covariance", Type::list, "E[x y] beside --label-variance; E[x z^T] beside --teacher-covariance",
           "LIST|MATRIX"},
          {"label-variance", Type::number, "E[y^2], for any labels"},
          {"teacher-covariance", Type::matrix, "E[z z^T] for a teacher's features z"},
          {"labels", Type::list, "One label for each row of --features"}};
}

Options ridge_coordinate_options() {
  return {{"n", Type::coordinate, "The numbers of samples"},
          {"gamma", Type::coordinate, "The ridges, in |y - X w|^2 / n + gamma |w|^2; 0 is the limit"},
          {"lambda", Type::coordinate, "In place of --gamma, the ridges lambda = n gamma", {}, false, "gamma"}};
}

RidgeInput read_ridge(Arguments& arguments) {
  Population population = read_population(arguments);
  population.input.labels = read_labels(arguments, population.network);
  if (population.input.spectrum && arguments.has("rank")) project_labels(population.input);
  return std::move(population.input);
}

RidgeInput read_ridge_population(Arguments& arguments) { return read_population(arguments).input; }

Penalty read_penalty(const Arguments& arguments) {
  return arguments.one_of({"gamma", "lambda"}) == "gamma" ? Penalty::gamma : Penalty::lambda;
}

}  // namespace rmtcert::catalog
