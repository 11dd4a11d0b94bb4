// The Dyson system and the quartic under test: G(x + i0), in the bulk, in gaps and on both sides of every edge.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rmtcert/laws/dyson_solver.hpp"
#include "rmtcert/laws/quartic_solver.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "verify/model.hpp"

namespace rmtcert::verify {

[[nodiscard]] const Equation& dyson_equation();
[[nodiscard]] const Equation& quartic_equation();

// A model that stands for one region, such as an extreme scale, has all its cases in it, and fewer of them.
// These throw InputError outside the law's domain, and UndecidedError if its support is undecided.
[[nodiscard]] Model dyson_model(std::string name, std::string description, const DysonParameters<double>& parameters,
                                std::optional<Region> region = {});
[[nodiscard]] Model quartic_model(std::string name, std::string description,
                                  const QuarticParameters<double>& parameters, std::optional<Region> region = {});

/// The models of the default study.
[[nodiscard]] std::vector<Model> standard_law_models();

[[nodiscard]] inline bool is_law(const Model& model) {
  return model.equation == &dyson_equation() || model.equation == &quartic_equation();
}
// These are for a model of either law. The Dyson system is the quartic at eta = zeta.
[[nodiscard]] Law law_of(const Model& model);
[[nodiscard]] QuarticParameters<double> quartic_parameters(const Model& model);

struct Interval {
  double left = 0;
  double right = 0;
};

/// The support without the atom, with each edge as its nearest double.
[[nodiscard]] std::vector<Interval> bulks_of(const Law& law);

}  // namespace rmtcert::verify
