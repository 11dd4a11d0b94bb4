// Selects and counts the results of a study.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "verify/study.hpp"

namespace rmtcert::verify {

/// One method at one case.
struct Trial {
  const Outcome* outcome = nullptr;
  const Result* result = nullptr;

  [[nodiscard]] const Method& method() const { return *result->method; }
  [[nodiscard]] const Equation& equation() const { return *outcome->model->equation; }
  [[nodiscard]] Region region() const { return outcome->at().region; }
};
using Trials = std::vector<Trial>;

[[nodiscard]] Trials select(const Study& study, const std::function<bool(const Trial&)>& is_wanted);
[[nodiscard]] Trials trials_of(const Study& study, const Method& method, std::optional<Region> region = {});

struct Tally {
  std::size_t total = 0;
  std::array<std::size_t, grade_names.size()> by_grade{};
  std::size_t failures = 0;
  double median_digits = 0;
  double least_digits = 0;

  [[nodiscard]] std::size_t count(Grade grade) const { return by_grade[static_cast<std::size_t>(grade)]; }
};

[[nodiscard]] Tally tally(std::span<const Trial> trials);

// Each of these is in the order of the plan, or of the enumeration.
[[nodiscard]] std::vector<const Equation*> equations_of(const Study& study);
[[nodiscard]] std::vector<Region> regions_of(const Study& study, const Equation& equation);

/// The trial of largest error, or the first if none is finite. There must be one.
[[nodiscard]] Trial worst_of(std::span<const Trial> trials);
/// Our misses, if any; then for each double method, its worst trial in each class of failure, or overall.
[[nodiscard]] Trials worst_cases(const Study& study);

/// A double result misleads when its residual is proved below the first bound, and it has fewer digits than the second.
inline constexpr double small_residual = 1e-12;
inline constexpr double few_digits = 6;
[[nodiscard]] bool has_small_residual(const Trial& trial);
[[nodiscard]] bool is_misleading(const Trial& trial);

}  // namespace rmtcert::verify
