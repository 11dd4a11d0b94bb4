// The study behind `rmtcert verify`: a plan, and everything measured by running it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "verify/judge.hpp"
#include "verify/overflow.hpp"
#include "verify/samples.hpp"

namespace rmtcert::verify {

struct Plan {
  /// The command that makes this plan again.
  std::string command = "rmtcert verify";
  std::vector<Model> models;
  /// The model on which to explain the overflow, and the points to show, if particular ones are wanted.
  std::string overflow_model;
  std::vector<double> overflow_examples;
  bool draws_samples = false;
};

[[nodiscard]] Plan standard_plan();
// A user's own law. The Dyson system is also solved as the quartic at eta = zeta.
[[nodiscard]] Plan own_plan(const QuarticParameters<double>& parameters);
[[nodiscard]] Plan own_plan(const DysonParameters<double>& parameters);

struct Study {
  std::shared_ptr<const Plan> plan;  ///< the rest points into it
  std::vector<Outcome> outcomes;
  std::optional<OverflowStudy> overflow;
  std::vector<SampleSeries> samples;

  /// The results in which one of our own double solvers broke the rule.
  [[nodiscard]] std::size_t miss_count() const;
  /// The cases that have no certified value.
  [[nodiscard]] std::size_t undecided_count() const;
};

[[nodiscard]] Study run_study(Plan plan);
/// Only the case with this Outcome::id. Throws InputError if there is none.
[[nodiscard]] Study run_case(Plan plan, std::string_view id);

/// The command that runs every method at this case again.
[[nodiscard]] std::string case_command(const Study& study, const Outcome& outcome);
/// The command that prints its certified value; empty if that would need a file.
[[nodiscard]] std::string reference_command(const Outcome& outcome);

}  // namespace rmtcert::verify
