// Everything that `rmtcert verify` measures by running a plan.
#pragma once

#include <optional>

#include "verify/overflow.hpp"
#include "verify/plan.hpp"
#include "verify/samples.hpp"

namespace rmtcert::verify {

struct Survey {
  SurveyPlan plan;
  Study study;
  std::optional<OverflowStudy> overflow;
  std::vector<DrawSeries> samples;

  /// Of the study, to which its outcomes point. Null if there is none.
  [[nodiscard]] const Subject* subject(const std::string& name) const;
};

[[nodiscard]] Survey run_survey(SurveyPlan plan);

}  // namespace rmtcert::verify
