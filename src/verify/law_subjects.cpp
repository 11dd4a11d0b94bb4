// The random-feature laws of the study.
#include <fmt/core.h>

#include <cmath>

#include "verify/law_equations.hpp"

namespace rmtcert::verify {
namespace {

void add_dyson(SurveyPlan& plan, const std::string& name, std::string description, const DysonParameters<double>& law,
               const std::string& region = {}) {
  plan.add_law(
      name, std::move(description), dyson_equation(),
      {{"phi", {law.phi}}, {"psi", {law.psi}}, {"variance-w", {law.variance_w}}, {"variance-x", {law.variance_x}}},
      region);
}

void add_quartic(SurveyPlan& plan, const std::string& name, std::string description,
                 const QuarticParameters<double>& law, const std::string& region = {}) {
  plan.add_law(name, std::move(description), quartic_equation(),
               {{"phi", {law.phi}}, {"psi", {law.psi}}, {"eta", {law.eta}}, {"zeta", {law.zeta}}}, region);
}

/// For a plan whose subjects are all one law, the first as it was given.
SurveyPlan of_own_law(SurveyPlan plan) {
  plan.core.command += options_text(plan.core.subjects.front().parameters);
  plan.overflow_subject = "quartic";
  for (const Subject& subject : plan.core.subjects) {
    plan.headlines.push_back({subject.name, fmt::format("inside edge {}", 2 * plan.laws.at(subject.name).bulks.size()),
                              "Towards the last edge of " + subject.equation->title});
  }
  return plan;
}

}  // namespace

void add_random_features(SurveyPlan& plan) {
  const std::string nearly_linear = "nearly linear";
  add_dyson(plan, "linear", "Dyson, n₀:n₁:m = 1:2:3", {1.0 / 3, 0.5, 1, 1});
  add_dyson(plan, "fuss-catalan", "Dyson, n₀ = n₁ = m", {1, 1, 1, 1});
  add_dyson(plan, "small-weights", "Dyson, variances 1e-6", {2, 4, 1e-6, 1e-6}, extreme_scale);
  add_dyson(plan, "large-weights", "Dyson, variances 1e100", {2, 4, 1e100, 1e100}, extreme_scale);
  add_dyson(plan, "many-samples", "Dyson, φ = 1e-8", {1e-8, 0.5, 1, 1}, extreme_scale);
  add_quartic(plan, "square", "quartic, φ = ψ = η = 1, ζ = 1/2", {1, 1, 1, 0.5});
  add_quartic(plan, "one-bulk", "quartic, one bulk", {1, 2, 1, 0.75});
  add_quartic(plan, "two-bulks", "quartic, two bulks", {0.1, 0.25, 1, 0.9});
  add_quartic(plan, "marchenko-pastur", "quartic, ζ = 0", {1, 0.5, 1, 0});
  add_quartic(plan, "delta-1e-4", "quartic, η − ζ = 1e-4", {0.25, 0.5, 1, 0.9999}, nearly_linear);
  add_quartic(plan, "delta-1e-8", "quartic, η − ζ = 1e-8", {1, 2, 1, 0.99999999}, nearly_linear);
  add_quartic(plan, "delta-1e-12", "quartic, η − ζ = 1e-12", {0.25, 0.5, 1, 0.999999999999}, nearly_linear);
  add_quartic(plan, "delta-0", "quartic, η = ζ", {1, 2, 1, 1}, nearly_linear);
  add_quartic(plan, "tiny", "quartic, η = 1e-200", {1, 2, 1e-200, 5e-201}, extreme_scale);
  add_quartic(plan, "huge", "quartic, η = 1e200", {1, 2, 1e200, 5e199}, extreme_scale);
  add_quartic(plan, "narrow", "quartic, ψ = 1e8", {1, 1e8, 1, 0.5}, extreme_scale);
  add_quartic(plan, "wide", "quartic, ψ = 1e-8", {1, 1e-8, 1, 0.5}, extreme_scale);
  plan.headlines.push_back({"one-bulk", "inside edge 2", "A spectral density, towards the edge of its support"});
  plan.overflow_subject = "square";
  plan.overflow_examples = {0.01, 0.3, 1, 2, 3, 4, 5};
}

SurveyPlan own_plan(const QuarticParameters<double>& parameters) {
  SurveyPlan plan;
  add_quartic(plan, "quartic", "your quartic", parameters);
  return of_own_law(std::move(plan));
}

SurveyPlan own_plan(const DysonParameters<double>& parameters) {
  SurveyPlan plan;
  add_dyson(plan, "dyson", "your Dyson system", parameters);
  const double variance = parameters.variance_w * parameters.variance_x;
  if (std::isnormal(variance)) {
    add_quartic(plan, "quartic", "the same law as a quartic", {parameters.phi, parameters.psi, variance, variance});
  }
  return of_own_law(std::move(plan));
}

}  // namespace rmtcert::verify
