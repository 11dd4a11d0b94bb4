// `ridge simulate`: real fits beside the certified formula.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "catalog/ridge_trial.hpp"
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

std::size_t whole_size(const Rational& size, const char* name) {
  if (size >= 1 && size <= sampling::max_entries) return floor(size + Rational(1, 2)).to_long();
  throw InputError(fmt::format("--{} must be from 1 to {} to be simulated", name, sampling::max_entries));
}

std::vector<std::size_t> read_sizes(Arguments& arguments, std::vector<std::string>& notes) {
  const std::vector<Rational> given = read_coordinate(arguments, "n");
  if (!std::ranges::all_of(given, &Rational::is_integer))
    notes.emplace_back("n is rounded to whole numbers of samples.");
  std::vector<std::size_t> sizes;
  for (const Rational& n : given) sizes.push_back(whole_size(n, "n"));
  return sizes;
}

/// Rounds the problem's width, if it has one.
Experiment read_experiment(Arguments& arguments, RidgeProblem& problem) {
  const bool has_odd_width = problem.features && !problem.features->width.is_integer();
  if (problem.features) problem.features->width = whole_size(problem.features->width, "width");
  Experiment experiment{.ridge = problem.model(), .penalty = read_penalty(arguments)};
  experiment.notes = experiment.ridge.error_quantity(experiment.penalty).definition().notes;
  experiment.notes.insert(experiment.notes.end(), problem.input.notes.begin(), problem.input.notes.end());
  if (has_odd_width) experiment.notes.emplace_back("The width is rounded to a whole number of features.");
  experiment.sizes = read_sizes(arguments, experiment.notes);
  experiment.penalties = read_coordinate(arguments, experiment.penalty_name());
  if (!problem.allows_negative && std::ranges::min(experiment.penalties) < 0)
    throw InputError("--" + experiment.penalty_name() + " must not be negative; see --allow-negative");
  experiment.trials = arguments.integer("trials", 2, 50'000, 20);
  experiment.seed = read_seed(arguments);
  return experiment;
}

sampling::Trial make_trial(const RidgeProblem& problem, bool is_gaussian, Experiment& experiment) {
  PlannedTrial plan = plan_trial(problem, is_gaussian, std::ranges::max(experiment.sizes), experiment.penalties.size());
  experiment.notes.push_back(plan.note);
  const auto is_near_rank = [&](std::size_t n) {
    return plan.threshold && n + 1 >= *plan.threshold && n <= *plan.threshold + 1;
  };
  if (std::ranges::any_of(experiment.penalties, &Rational::is_zero) &&
      std::ranges::any_of(experiment.sizes, is_near_rank)) {
    experiment.notes.emplace_back(
        "With no ridge and n within 1 of the rank, the error of a noisy fit has no finite mean.");
  }
  return std::move(plan.trial);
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

Listing run_fits(const RidgeProblem& problem, bool is_gaussian, Experiment experiment, const Accuracy& accuracy) {
  const sampling::Trial trial = make_trial(problem, is_gaussian, experiment);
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
  RidgeProblem problem = read_ridge(arguments, true);
  const Experiment experiment = read_experiment(arguments, problem);
  return std::bind_front(run_fits, problem, arguments.flag("gaussian"), experiment, arguments.accuracy());
}

}  // namespace

ListingEntry simulate_ridge_entry() {
  const Options own{{"trials", Type::integer, "The number of training sets at each n (default 20)"},
                    seed_option(),
                    {"gaussian", Type::flag,
                     "With --features and --labels, or --network, fit Gaussian data of the same covariances"}};
  return {{"ridge", "simulate", "Real ridge fits beside the formula, with standard errors",
           "rmtcert ridge simulate --eigenvalues 1 --multiplicities 100 --theta 0.1 --noise-variance 0.25 --n "
           "50,100,200 --gamma 0.01,0.3",
           ridge_population_options() + ridge_label_options() + ridge_fit_options() + ridge_coordinate_options() + own},
          prepare_fits};
}

}  // namespace rmtcert::catalog
