#include "verify/survey.hpp"

namespace rmtcert::verify {

const Subject* Survey::subject(const std::string& name) const {
  for (const Subject& one : study.plan->subjects) {
    if (one.name == name) return &one;
  }
  return nullptr;
}

Survey run_survey(SurveyPlan plan) {
  Survey survey{std::move(plan)};
  survey.study = run_study(survey.plan.core);
  if (const Subject* subject = survey.subject(survey.plan.overflow_subject)) {
    survey.overflow = study_overflow(*subject, survey.plan.laws.at(subject->name).bulks, survey.plan.overflow_examples);
  }
  if (survey.plan.draws_samples) survey.samples = study_samples();
  return survey;
}

}  // namespace rmtcert::verify
