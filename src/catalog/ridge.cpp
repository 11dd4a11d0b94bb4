#include "catalog/ridge.hpp"

#include <fmt/core.h>

#include "catalog/ridge_sweep.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::catalog {
namespace {

Quantity with_notes(const Quantity& quantity, const RidgeInput& input) {
  detail::QuantityDefinition definition = quantity.definition();
  definition.notes.insert(definition.notes.end(), input.notes.begin(), input.notes.end());
  return Quantity(std::move(definition));
}

Quantity make_resolvent(Arguments& arguments) {
  const Penalty penalty = read_penalty(arguments);
  const RidgeProblem problem = read_ridge(arguments, false);
  const RidgeInput& input = problem.input;
  const std::size_t size = input.dense ? input.dense->size() : input.spectrum->size();
  const std::string all = size == 1 ? "1" : fmt::format("1:{0}:{0}", size);
  if (!arguments.has("row")) arguments.set("row", all);
  if (input.dense && !arguments.has("column")) arguments.set("column", all);
  return with_notes(problem.model().resolvent_quantity(penalty), problem.input);
}

Quantity make_kappa(Arguments& arguments) {
  // The flag is not recorded, since the table is then that of `ridge resolvent`.
  if (arguments.take_text("resolvent") == "true") return make_resolvent(arguments);
  const Penalty penalty = read_penalty(arguments);
  const RidgeProblem problem = read_ridge(arguments, false);
  offer_ridge_sweep(arguments, false);
  return with_notes(problem.model().kappa_quantity(penalty), problem.input);
}

Quantity make_error(Arguments& arguments) {
  const Penalty penalty = read_penalty(arguments);
  const RidgeProblem problem = read_ridge(arguments, true);
  offer_ridge_sweep(arguments, true);
  return with_notes(problem.model().error_quantity(penalty), problem.input);
}

Quantity make_optimal(Arguments& arguments) {
  const RidgeProblem problem = read_ridge(arguments, true);
  return with_notes(problem.model().optimal_quantity(), problem.input);
}

}  // namespace

Model ridge_model() {
  const Options population = ridge_population_options();
  const Options coordinates = ridge_coordinate_options();
  const Options fit = ridge_fit_options();
  const Options resolvent{{"resolvent", Type::flag, "Write the table of `ridge resolvent` instead"}};
  const Options entries{{"row", Type::coordinate, "The rows wanted, from 1 (default: all)"},
                        {"column", Type::coordinate, "For a matrix, the columns wanted (default: all)"}};
  Model model{"ridge",
              "Ridge regression, also on random features: kappa, the generalisation error and the optimal ridge",
              [](Arguments& arguments) { (void)read_ridge(arguments, false).model(); }};
  model.listings = {simulate_ridge_entry()};
  model.entries = {
      {{"ridge", "kappa", "The effective ridge kappa, and the degrees of freedom",
        "rmtcert ridge kappa --power-law 2 --p 1000 --n 100,500 --gamma 0,1e-6",
        population + fit + coordinates + resolvent},
       make_kappa},
      {{"ridge", "error", "The generalisation error, its bias and variance, and the training error",
        "rmtcert ridge error --eigenvalues 1 --multiplicities 100 --theta 0.1 --noise-variance 0.25 --n 50,100,200 "
        "--gamma 0,0.1",
        population + ridge_label_options() + fit + coordinates},
       make_error},
      {{"ridge", "optimal", "The ridge with the least generalisation error, proved global",
        "rmtcert ridge optimal --eigenvalues 4,1 --multiplicities 20,80 --theta 0.2,0.05 --noise-variance 0.25 --n "
        "50,200",
        population + ridge_label_options() + fit + Options{coordinates.front()}},
       make_optimal},
      {{"ridge", "resolvent", "The deterministic equivalent of the resolvent, entry by entry",
        "rmtcert ridge resolvent --eigenvalues 4,1,0 --multiplicities 20,70,10 --n 50 --gamma 0.1",
        population + Options{fit.back()} + coordinates + entries},
       make_resolvent}};
  return model;
}

}  // namespace rmtcert::catalog
