// A plan, and everything that is measured by running it.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "study/judge.hpp"

namespace rmtcert::study {

/// A study moves every input by up to so many ulps, unless it is told otherwise.
inline constexpr long study_ulps = 100;

struct Plan {
  std::vector<Subject> subjects;
  Tolerance tolerance;
  /// The command that makes this plan again; empty for a user's solvers.
  std::string command;
  /// Unless it is 0, a second test: each field by itself is within so many ulps of its type, after a move of its own.
  long field_ulps = 0;
};

struct Study {
  std::shared_ptr<const Plan> plan;  ///< the rest points into it
  std::vector<Outcome> outcomes;
  /// The known mistakes that the wrong answers of a user's solver fit.
  std::map<const Method*, std::vector<Diagnosis>> diagnoses;

  /// The results in which a method that must pass broke the rule.
  [[nodiscard]] std::size_t miss_count() const;
  /// The cases that have no certified value, and the results of such methods that have no verdict.
  [[nodiscard]] std::size_t undecided_count() const;
  [[nodiscard]] bool passed() const { return miss_count() == 0 && undecided_count() == 0; }
};

[[nodiscard]] Study run_study(Plan plan);
/// Only the case with this Outcome::id. Throws InputError if there is none.
[[nodiscard]] Study run_case(Plan plan, std::string_view id);

/// A user's solver, with its answer at each case, if it has one.
[[nodiscard]] Method users_method(std::string name, std::vector<std::optional<Answer>> answers, Given given);

}  // namespace rmtcert::study
