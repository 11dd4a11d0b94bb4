#include "verify/tally.hpp"

#include <algorithm>
#include <set>

namespace rmtcert::verify {
namespace {

Trials worst_of_method(const Trials& trials) {
  Trials worst;
  for (const Grade grade : {Grade::inaccurate, Grade::wrong_root, Grade::not_converged, Grade::overflow}) {
    Trials graded = trials;
    std::erase_if(graded, [grade](const Trial& trial) { return trial.result->grade != grade; });
    if (!graded.empty()) worst.push_back(worst_of(graded));
  }
  if (worst.empty() && !trials.empty()) worst.push_back(worst_of(trials));
  return worst;
}

}  // namespace

Trials select(const Study& study, const std::function<bool(const Trial&)>& is_wanted) {
  Trials trials;
  for (const Outcome& outcome : study.outcomes) {
    for (const Result& result : outcome.results) {
      if (is_wanted({&outcome, &result})) trials.push_back({&outcome, &result});
    }
  }
  return trials;
}

Trials trials_of(const Study& study, const Method& method, std::optional<Region> region) {
  return select(
      study, [&](const Trial& trial) { return &trial.method() == &method && (!region || trial.region() == *region); });
}

Tally tally(std::span<const Trial> trials) {
  Tally counts{.total = trials.size()};
  std::vector<double> digits;
  for (const Trial& trial : trials) {
    ++counts.by_grade[static_cast<std::size_t>(trial.result->grade)];
    counts.failures += is_failure(trial.result->grade) ? 1 : 0;
    digits.push_back(trial.result->digits);
  }
  if (digits.empty()) return counts;
  std::sort(digits.begin(), digits.end());
  counts.least_digits = digits.front();
  counts.median_digits = (digits[(digits.size() - 1) / 2] + digits[digits.size() / 2]) / 2;
  return counts;
}

std::vector<const Equation*> equations_of(const Study& study) {
  std::vector<const Equation*> equations;
  for (const Outcome& outcome : study.outcomes) {
    const Equation* equation = outcome.model->equation;
    if (std::find(equations.begin(), equations.end(), equation) == equations.end()) equations.push_back(equation);
  }
  return equations;
}

std::vector<Region> regions_of(const Study& study, const Equation& equation) {
  std::set<Region> regions;
  for (const Outcome& outcome : study.outcomes) {
    if (outcome.model->equation == &equation) regions.insert(outcome.at().region);
  }
  return {regions.begin(), regions.end()};
}

Trial worst_of(std::span<const Trial> trials) {
  const auto error = [](const Trial& trial) {
    return trial.result->error.is_finite() ? trial.result->error.approximate() : -1;
  };
  return *std::max_element(trials.begin(), trials.end(),
                           [&](const Trial& a, const Trial& b) { return error(a) < error(b); });
}

Trials worst_cases(const Study& study) {
  constexpr std::size_t most_misses = 20;
  Trials worst = select(study, [](const Trial& trial) { return trial.result->is_miss(); });
  worst.resize(std::min(worst.size(), most_misses));
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      if (!method.is_double()) continue;
      for (const Trial& trial : worst_of_method(trials_of(study, method))) {
        if (!trial.result->is_miss()) worst.push_back(trial);
      }
    }
  }
  return worst;
}

bool has_small_residual(const Trial& trial) {
  const std::optional<Ball>& residual = trial.result->residual;
  return trial.method().is_double() && residual &&
         is_less(*residual, Ball::from_double(small_residual, Ball::default_bits)) == Truth::yes;
}

bool is_misleading(const Trial& trial) { return has_small_residual(trial) && trial.result->digits < few_digits; }

}  // namespace rmtcert::verify
