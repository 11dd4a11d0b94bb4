#include "study/tally.hpp"

#include <algorithm>
#include <map>

namespace rmtcert::study {
namespace {

/// The misses of our own solvers that are listed one by one.
constexpr std::size_t most_misses = 20;

double absolute_error(const Trial& trial) {
  double largest = 0;
  for (const Judgement& judgement : trial.result->judgements) largest = std::max(largest, judgement.error);
  return largest;
}

Trials worst_of_method(const Trials& trials) {
  Trials failures;
  std::map<std::pair<Grade, std::string>, Trials> groups;
  for (const Trial& trial : trials) {
    if (!trial.result->is_failure()) continue;
    failures.push_back(trial);
    groups[{trial.result->grade, trial.method().origin == Method::Origin::user ? trial.region() : ""}].push_back(trial);
  }
  if (failures.empty()) return trials.empty() ? Trials() : Trials{worst_of(trials)};
  Trials worst;
  if (trials.front().method().origin == Method::Origin::user) {
    worst.push_back(*std::max_element(failures.begin(), failures.end(), [](const Trial& a, const Trial& b) {
      return absolute_error(a) < absolute_error(b);
    }));
  }
  for (const auto& group : groups) {
    const Trial trial = worst_of(group.second);
    if (worst.empty() || worst.front().result != trial.result) worst.push_back(trial);
  }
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

Trials trials_of(const Study& study, const Method& method, std::string_view region) {
  return select(study, [&](const Trial& trial) {
    return &trial.method() == &method && (region.empty() || trial.region() == region);
  });
}

Tally tally(std::span<const Trial> trials) {
  Tally counts{.total = trials.size()};
  std::vector<double> digits;
  for (const Trial& trial : trials) {
    ++counts.by_grade[static_cast<std::size_t>(trial.result->grade)];
    counts.failures += trial.result->is_failure() ? 1 : 0;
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
    const Equation* equation = outcome.subject->equation.get();
    if (std::find(equations.begin(), equations.end(), equation) == equations.end()) equations.push_back(equation);
  }
  return equations;
}

std::vector<std::string> regions_of(const Study& study, const Equation& equation) {
  std::vector<std::string> regions;
  for (const Outcome& outcome : study.outcomes) {
    const bool is_new = std::find(regions.begin(), regions.end(), outcome.at().region) == regions.end();
    if (is_new && outcome.subject->equation.get() == &equation) regions.push_back(outcome.at().region);
  }
  return regions;
}

Trial worst_of(std::span<const Trial> trials) {
  // Where the truth is zero no error is relative to anything, and the absolute one breaks the tie.
  const auto error = [](const Trial& trial) {
    return std::pair(trial.result->error.is_finite() ? trial.result->error.approximate() : -1, absolute_error(trial));
  };
  return *std::max_element(trials.begin(), trials.end(),
                           [&](const Trial& a, const Trial& b) { return error(a) < error(b); });
}

Trials worst_cases(const Study& study) {
  const auto is_our_miss = [](const Trial& trial) { return trial.method().is_ours() && trial.result->is_miss(); };
  Trials worst = select(study, is_our_miss);
  worst.resize(std::min(worst.size(), most_misses));
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      if (!method.is_main()) continue;
      for (const Trial& trial : worst_of_method(trials_of(study, method))) {
        if (!is_our_miss(trial)) worst.push_back(trial);
      }
    }
  }
  return worst;
}

}  // namespace rmtcert::study
