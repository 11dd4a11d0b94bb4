// `ridge simulate`: real fits beside the certified formula.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "catalog/ridge.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "report/page.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/ridge_charts.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::catalog {
namespace {

using io::Estimate;

constexpr std::size_t most_coordinates = 1000;

struct Experiment {
  Ridge ridge;
  Penalty penalty = Penalty::gamma;
  std::vector<std::size_t> sizes;
  std::vector<Rational> penalties;  ///< gamma or lambda, as given
  std::size_t trials = 0;
  std::uint64_t seed = 0;
  std::vector<std::string> notes;

  [[nodiscard]] std::string penalty_name() const { return penalty == Penalty::gamma ? "gamma" : "lambda"; }
};

std::vector<Rational> read_coordinate(Arguments& arguments, const std::string& name) {
  const io::List list = arguments.points(name);
  if (list.size > most_coordinates) {
    throw InputError(
        fmt::format("--{} has {} values, and a simulation takes at most {}", name, list.size, most_coordinates));
  }
  std::vector<Rational> values;
  for (std::size_t i = 0; i < list.size; ++i) values.push_back(list.at(i));
  return values;
}

std::vector<std::size_t> read_sizes(Arguments& arguments, std::vector<std::string>& notes) {
  const std::vector<Rational> given = read_coordinate(arguments, "n");
  if (!std::ranges::all_of(given, &Rational::is_integer))
    notes.emplace_back("n is rounded to whole numbers of samples.");
  std::vector<std::size_t> sizes;
  for (const Rational& n : given) {
    if (n < 1 || n > sampling::max_entries) {
      throw InputError(fmt::format("--n must be from 1 to {} to be simulated", sampling::max_entries));
    }
    sizes.push_back(floor(n + Rational(1, 2)).to_long());
  }
  return sizes;
}

Experiment read_experiment(Arguments& arguments, const RidgeInput& input) {
  Experiment experiment{.ridge = input.model(), .penalty = read_penalty(arguments)};
  experiment.notes = experiment.ridge.error_quantity(experiment.penalty).definition().notes;
  experiment.notes.insert(experiment.notes.end(), input.notes.begin(), input.notes.end());
  experiment.sizes = read_sizes(arguments, experiment.notes);
  experiment.penalties = read_coordinate(arguments, experiment.penalty_name());
  if (std::ranges::min(experiment.penalties) < 0)
    throw InputError("--" + experiment.penalty_name() + " must not be negative");
  experiment.trials = arguments.integer("trials", 2, 50'000, 20);
  experiment.seed = read_seed(arguments);
  return experiment;
}

sampling::Trial make_trial(const RidgeInput& input, bool is_gaussian, Experiment& experiment) {
  const std::size_t largest = std::ranges::max(experiment.sizes);
  const auto* observed = std::get_if<ObservedLabels>(&input.labels);
  if (observed != nullptr && !is_gaussian) {
    const std::size_t samples = observed->values.size();
    if (largest >= samples) {
      throw InputError(fmt::format("--n {} leaves none of the {} samples to test on; lower it, or give --gaussian",
                                   largest, samples));
    }
    sampling::require_drawable(samples, experiment.penalties.size(), "the predictions (samples by ridges)");
    experiment.notes.push_back(
        fmt::format("Each trial fits n of the {} samples and tests on the rest; the formula takes the moments of all "
                    "of them as exact.",
                    samples));
    return sampling::holdout_trial(sampling::observed_dataset(*input.dense, *observed));
  }
  sampling::GaussianPopulation population = input.spectrum
                                                ? sampling::gaussian_population(*input.spectrum, input.labels)
                                                : sampling::gaussian_population(*input.dense, input.labels);
  const std::size_t rank = population.deviations.size();
  sampling::require_drawable(largest, rank, "the training set (--n by the population's rank)");
  sampling::require_drawable(std::max(largest, rank), experiment.penalties.size(),
                             "the fits (--n or the rank, by ridges)");
  experiment.notes.push_back(
      fmt::format("Each trial fits n fresh Gaussian samples with these covariances, of rank {}, and takes the fit's "
                  "exact test error.",
                  rank));
  const auto is_near_rank = [rank](std::size_t n) { return n + 1 >= rank && n <= rank + 1; };
  if (std::ranges::min(experiment.penalties).is_zero() && std::ranges::any_of(experiment.sizes, is_near_rank)) {
    experiment.notes.emplace_back(
        "With no ridge and n within 1 of the rank, the error of a noisy fit has no finite mean.");
  }
  return sampling::gaussian_trial(std::move(population));
}

/// The simulated error less the formula's, in standard errors; absent where rounding alone would set it.
io::Cell deviation(const Value& formula, const sampling::Mean& simulated) {
  const bool is_rounding = simulated.standard_error <= 1e-13 * simulated.value;
  if (!formula.is_certified() || formula.enclosure().is_zero() || is_rounding) return {};
  return Estimate{(simulated.value - formula.to_double()) / simulated.standard_error};
}

/// The rows for one n. The formula comes first, since it checks the input.
std::vector<io::Row> rows_at(const Experiment& experiment, const sampling::Trial& trial, std::size_t n,
                             const Accuracy& accuracy, std::vector<sampling::FitPoint>& points) {
  const std::size_t count = experiment.penalties.size();
  std::vector<RidgeError> formula(count);
  std::vector<double> gammas(count);
  detail::parallel_for(count, [&](std::size_t k) {
    const Rational gamma = sampling::gamma_of(experiment.penalty, experiment.penalties[k], n);
    formula[k] = experiment.ridge.error(n, gamma, accuracy);
    gammas[k] = std::min(gamma.to_double(), 1e290);
  });
  const auto simulated = sampling::run_trials(trial, n, gammas, experiment.trials, experiment.seed);
  std::vector<io::Row> rows;
  for (std::size_t k = 0; k < count; ++k) {
    const auto& [test, train] = simulated[k];
    rows.push_back({Rational(n), experiment.penalties[k], formula[k].error, Estimate{test.value},
                    Estimate{test.standard_error}, deviation(formula[k].error, test), formula[k].train_error,
                    Estimate{train.value}, Estimate{train.standard_error}});
    points.push_back({n, experiment.penalties[k], test});
  }
  return rows;
}

void illustrate_fits(const Experiment& experiment, const std::vector<sampling::FitPoint>& points, report::Page& page,
                     const Listing& table) {
  constexpr std::size_t most_rows = 500;
  const std::vector charts{sampling::learning_chart(experiment.ridge, experiment.penalty, points),
                           sampling::ridge_chart(experiment.ridge, experiment.penalty, points)};
  page.figures(charts,
               "Lines are the certified formula. Points are means of real fits, which are estimates, with bars of one "
               "standard error. Rings mark the proved optima. Each chart draws at most six curves, and gamma = 0 has "
               "no place on a logarithmic axis.");
  page.heading("Values");
  const auto shown = static_cast<long>(std::min(most_rows, table.rows.size()));
  page.table({table.columns,
              {table.rows.begin(), table.rows.begin() + shown},
              table.rows.size() > most_rows ? "The first rows. The command's own output has them all." : ""});
}

Listing run_fits(const RidgeInput& input, bool is_gaussian, Experiment experiment, const Accuracy& accuracy) {
  const sampling::Trial trial = make_trial(input, is_gaussian, experiment);
  experiment.notes.emplace_back(
      "error and train_error are the formula's; the rest are estimates, and deviation is in standard errors.");
  Listing table{.notes = experiment.notes,
                .columns = {"n", experiment.penalty_name(), "error", "simulated_error", "standard_error", "deviation",
                            "train_error", "simulated_train_error", "train_standard_error"},
                .coordinates = 2,
                .plotted = {"error", "simulated_error"}};
  std::vector<sampling::FitPoint> points;
  for (const std::size_t n : experiment.sizes) {
    std::ranges::move(rows_at(experiment, trial, n, accuracy, points), std::back_inserter(table.rows));
  }
  table.illustrate = std::bind_front(illustrate_fits, experiment, points);
  return table;
}

std::function<Listing()> prepare_fits(Arguments& arguments) {
  const RidgeInput input = read_ridge(arguments);
  const Experiment experiment = read_experiment(arguments, input);
  return std::bind_front(run_fits, input, arguments.flag("gaussian"), experiment, arguments.accuracy());
}

}  // namespace

ListingEntry simulate_ridge_entry() {
  const Options own{
      {"trials", Type::integer, "The number of training sets at each n (default 20)"},
      seed_option(),
      {"gaussian", Type::flag, "With --features and --labels, fit Gaussian data of the same covariances"}};
  return {{"ridge", "simulate", "Real ridge fits beside the formula, with standard errors",
           "rmtcert ridge simulate --eigenvalues 1 --multiplicities 100 --theta 0.1 --noise-variance 0.25 --n "
           "50,100,200 --gamma 0.01,0.3",
           ridge_population_options() + ridge_label_options() + ridge_coordinate_options() + own},
          prepare_fits};
}

}  // namespace rmtcert::catalog
