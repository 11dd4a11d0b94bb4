// Selects and counts the results of a study.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "study/study.hpp"

namespace rmtcert::study {

/// One method at one case.
struct Trial {
  const Outcome* outcome = nullptr;
  const Result* result = nullptr;

  [[nodiscard]] const Method& method() const { return *result->method; }
  [[nodiscard]] const Equation& equation() const { return *outcome->subject->equation; }
  [[nodiscard]] const std::string& region() const { return outcome->at().region; }
};
using Trials = std::vector<Trial>;

[[nodiscard]] Trials select(const Study& study, const std::function<bool(const Trial&)>& is_wanted);
/// Without a region, in all of them.
[[nodiscard]] Trials trials_of(const Study& study, const Method& method, std::string_view region = {});

struct Tally {
  std::size_t total = 0;
  std::array<std::size_t, grade_names.size()> by_grade{};
  std::size_t failures = 0;
  double median_digits = 0;
  double least_digits = 0;

  [[nodiscard]] std::size_t count(Grade grade) const { return by_grade[static_cast<std::size_t>(grade)]; }
};

[[nodiscard]] Tally tally(std::span<const Trial> trials);

// Each of these is in the order of the plan.
[[nodiscard]] std::vector<const Equation*> equations_of(const Study& study);
[[nodiscard]] std::vector<std::string> regions_of(const Study& study, const Equation& equation);

/// The trial of largest error, or the first if none is finite. There must be one.
[[nodiscard]] Trial worst_of(std::span<const Trial> trials);
/// Our own misses, if any. Then each main method's worst trial in each class of failure; for a user's solver, in each
/// region, and its largest absolute error. A method that never fails has its worst of all.
[[nodiscard]] Trials worst_cases(const Study& study);

}  // namespace rmtcert::study
