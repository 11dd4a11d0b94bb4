#include "verify/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <mutex>

#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "verify/ridge_models.hpp"

namespace rmtcert::verify {
namespace {

/// The shortest text of a double is that double again to `verify`, and to any command under --double.
std::string options_of(const Model& model) {
  std::string text;
  for (const Parameter& parameter : model.parameters) {
    text += " --" + parameter.name;
    for (std::size_t i = 0; i < parameter.values.size(); ++i) {
      text += (i == 0 ? " " : ",") + detail::to_shortest(parameter.values[i]);
    }
  }
  return text;
}

Plan plan_of(Model model) {
  Plan plan;
  plan.command += options_of(model);
  plan.overflow_model = "quartic";
  plan.models.push_back(std::move(model));
  return plan;
}

std::vector<Outcome> judge_all(const std::vector<Model>& models) {
  std::deque<Reference> references;
  std::vector<std::pair<const Reference*, std::size_t>> tasks;
  for (const Model& model : models) {
    references.emplace_back(model);
    for (std::size_t index = 0; index < model.cases.size(); ++index) tasks.emplace_back(&references.back(), index);
  }
  std::vector<Outcome> outcomes(tasks.size());
  std::mutex counting;
  std::size_t done = 0;
  detail::parallel_for(tasks.size(), [&](std::size_t i) {
    outcomes[i] = judge(*tasks[i].first, tasks[i].second);
    const std::lock_guard lock(counting);
    detail::report_progress("judging cases", ++done, tasks.size());
  });
  return outcomes;
}

}  // namespace

Plan standard_plan() {
  Plan plan{.models = standard_law_models(),
            .overflow_model = "square",
            .overflow_examples = {0.01, 0.3, 1, 2, 3, 4, 5},
            .draws_samples = true};
  for (Model& model : standard_ridge_models()) plan.models.push_back(std::move(model));
  return plan;
}

Plan own_plan(const QuarticParameters<double>& parameters) {
  return plan_of(quartic_model("quartic", "your quartic", parameters));
}

Plan own_plan(const DysonParameters<double>& parameters) {
  Plan plan = plan_of(dyson_model("dyson", "your Dyson system", parameters));
  const QuarticParameters<double> same_law = quartic_parameters(plan.models.front());
  if (std::isnormal(same_law.eta))
    plan.models.push_back(quartic_model("quartic", "the same law as a quartic", same_law));
  return plan;
}

std::size_t Study::miss_count() const {
  std::size_t count = 0;
  for (const Outcome& outcome : outcomes) {
    for (const Result& result : outcome.results) count += result.is_miss() ? 1 : 0;
  }
  return count;
}

std::size_t Study::undecided_count() const {
  return static_cast<std::size_t>(
      std::count_if(outcomes.begin(), outcomes.end(), [](const Outcome& outcome) { return outcome.results.empty(); }));
}

Study run_study(Plan plan) {
  Study study{.plan = std::make_shared<const Plan>(std::move(plan))};
  study.outcomes = judge_all(study.plan->models);
  for (const Model& model : study.plan->models) {
    if (model.name == study.plan->overflow_model) study.overflow = study_overflow(model, study.plan->overflow_examples);
  }
  if (study.plan->draws_samples) study.samples = study_samples();
  return study;
}

Study run_case(Plan plan, std::string_view id) {
  Study study{.plan = std::make_shared<const Plan>(std::move(plan))};
  std::string known;
  for (const Model& model : study.plan->models) {
    for (std::size_t index = 0; index < model.cases.size(); ++index) {
      if (Outcome{.model = &model, .index = index}.id() != id) continue;
      study.outcomes.push_back(judge(Reference(model), index));
      return study;
    }
    known += fmt::format("{}{}/1-{}", known.empty() ? "" : ", ", model.name, model.cases.size());
  }
  throw InputError(fmt::format("--case: there is no case '{}'; the cases are {}", id, known));
}

std::string case_command(const Study& study, const Outcome& outcome) {
  return study.plan->command + " --case " + outcome.id();
}

std::string reference_command(const Outcome& outcome) {
  const Model& model = *outcome.model;
  if (model.parameters.front().columns > 1) return {};
  std::string command = "rmtcert " + model.equation->command + options_of(model);
  for (std::size_t i = 0; i < outcome.at().point.size(); ++i) {
    command += fmt::format(" --{} {}", model.equation->coordinates[i], detail::to_shortest(outcome.at().point[i]));
  }
  return command + " --double";
}

}  // namespace rmtcert::verify
