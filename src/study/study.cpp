#include "study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>

#include "check/diagnosis.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "study/tally.hpp"

namespace rmtcert::study {
namespace {

std::vector<Outcome> judge_all(const Plan& plan) {
  std::deque<Examiner> examiners;
  std::vector<std::pair<const Examiner*, std::size_t>> tasks;
  for (const Subject& subject : plan.subjects) {
    examiners.emplace_back(subject, plan.tolerance, plan.field_ulps);
    for (std::size_t index = 0; index < subject.cases.size(); ++index) tasks.emplace_back(&examiners.back(), index);
  }
  std::vector<Outcome> outcomes(tasks.size());
  std::mutex counting;
  std::size_t done = 0;
  detail::parallel_for(tasks.size(), [&](std::size_t i) {
    outcomes[i] = tasks[i].first->judge(tasks[i].second);
    const std::lock_guard lock(counting);
    detail::report_progress("judging cases", ++done, tasks.size());
  });
  return outcomes;
}

/// The finite answers of one method, as the table of a check.
std::vector<Diagnosis> diagnose_method(const Study& study, const Subject& subject, const Method& method) {
  const Trials trials = select(study, [&](const Trial& trial) {
    return &trial.method() == &method && trial.outcome->subject == &subject && !trial.result->answer.fields.empty();
  });
  const auto is_wrong = [](const Trial& trial) { return trial.result->verdict == Verdict::wrong; };
  if (std::none_of(trials.begin(), trials.end(), is_wrong)) return {};
  const auto column = [&](const std::function<Rational(const Trial&)>& entry) {
    std::vector<Rational> entries;
    for (const Trial& trial : trials) entries.push_back(entry(trial));
    return Array(std::move(entries));
  };
  Claims claims;
  for (std::size_t i = 0; i < subject.quantity.coordinates().size(); ++i) {
    claims.coordinates.push_back(column([i](const Trial& trial) { return trial.outcome->at().point[i]; }));
  }
  for (const std::string& field : subject.equation->fields) {
    const std::size_t i = claims.fields.size();
    claims.fields.push_back({field, column([i](const Trial& trial) { return trial.result->answer.fields[i]; })});
  }
  std::vector<Judgement> judgements;
  for (const Trial& trial : trials) {
    judgements.insert(judgements.end(), trial.result->judgements.begin(), trial.result->judgements.end());
    if (claims.coordinates.empty()) claims.row_numbers.push_back(trial.outcome->at().point[0].to_long());
  }
  return detail::diagnose(subject.quantity, claims, study.plan->tolerance, judgements);
}

}  // namespace

std::size_t Study::miss_count() const {
  return select(*this, [](const Trial& trial) { return trial.result->is_miss(); }).size();
}

std::size_t Study::undecided_count() const {
  const auto has_no_value = [](const Outcome& outcome) { return outcome.is_undecided(); };
  return static_cast<std::size_t>(std::count_if(outcomes.begin(), outcomes.end(), has_no_value)) +
         select(*this, [](const Trial& trial) { return trial.result->is_undecided(); }).size();
}

Study run_study(Plan plan) {
  const detail::FloatingPointGuard guard;
  Study study{.plan = std::make_shared<const Plan>(std::move(plan))};
  study.outcomes = judge_all(*study.plan);
  for (const Subject& subject : study.plan->subjects) {
    for (const Method& method : subject.equation->methods) {
      if (method.origin == Method::Origin::user) study.diagnoses[&method] = diagnose_method(study, subject, method);
    }
  }
  return study;
}

Study run_case(Plan plan, std::string_view id) {
  Study study{.plan = std::make_shared<const Plan>(std::move(plan))};
  std::string known;
  for (const Subject& subject : study.plan->subjects) {
    for (std::size_t index = 0; index < subject.cases.size(); ++index) {
      if (Outcome{.subject = &subject, .index = index}.id() != id) continue;
      study.outcomes.push_back(Examiner(subject, study.plan->tolerance, study.plan->field_ulps).judge(index));
      return study;
    }
    known += fmt::format("{}{}/1-{}", known.empty() ? "" : ", ", subject.name, subject.cases.size());
  }
  throw InputError(fmt::format("`case`: there is no case '{}'; the cases are {}", id, known));
}

Method users_method(std::string name, std::vector<std::optional<Answer>> answers, Given given) {
  const auto run = [answers = std::move(answers)](const Subject&, std::size_t index) { return answers.at(index); };
  return {std::move(name), "Your solver.", run, Method::Origin::user,
          given == Given::binary32 ? Method::float_bits : Method::double_bits};
}

}  // namespace rmtcert::study
