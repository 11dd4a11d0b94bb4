// The study of a user's solvers, each of which has answered in a table.
#pragma once

#include <map>
#include <span>

#include "app/check/request.hpp"
#include "study/study.hpp"

namespace rmtcert::app {

struct SolverTable {
  std::string name;
  CheckRequest request;
  std::map<std::size_t, std::string> errors;  ///< by line: what the solver raised there
};

/// The table's points as cases, a row each. One that is a probe of the model has its region and its track.
[[nodiscard]] std::vector<study::Case> cases_of(const CheckRequest& request);

/// The tables need not have the same points. The model and the rule are those of the first. Throws InputError if they
/// differ in their columns.
[[nodiscard]] study::Study study_solvers(std::span<const SolverTable> tables);

}  // namespace rmtcert::app
