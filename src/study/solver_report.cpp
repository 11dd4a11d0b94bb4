#include "study/solver_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rmtcert/numeric/version.hpp"
#include "study/charts.hpp"
#include "study/sections.hpp"
#include "study/wording.hpp"

namespace rmtcert::study {
namespace {

constexpr std::size_t most_findings = 5;
constexpr std::size_t most_regions_named = 4;
constexpr std::size_t most_cases_in_message = 8;

const Equation& equation_of(const Study& study) { return *study.plan->subjects.front().equation; }

std::string outcome_finding(const Study& study, const Method& method) {
  const Tally all = tally(trials_of(study, method));
  if (all.total == 0) return method.name + " does not apply.";
  if (all.failures == 0) {
    return fmt::format("{} fails at none of {} points. It has a median of {} correct digits.", method.name, all.total,
                       digits_text(all.median_digits));
  }
  std::vector<std::pair<Tally, std::string>> failing;
  for (const std::string& region : regions_of(study, equation_of(study))) {
    const Tally counts = tally(trials_of(study, method, region));
    if (counts.failures > 0) failing.emplace_back(counts, region);
  }
  std::stable_sort(failing.begin(), failing.end(),
                   [](const auto& a, const auto& b) { return a.first.failures > b.first.failures; });
  std::vector<std::string> parts;
  for (const auto& [counts, region] : failing)
    parts.push_back(fmt::format("{} ({} of {})", region, counts.failures, counts.total));
  if (parts.size() > most_regions_named) {
    parts.resize(most_regions_named);
    parts.push_back(fmt::format("and {} more", failing.size() - most_regions_named));
  }
  return fmt::format("{} fails at {} of {} points: {}.", method.name, all.failures, all.total, fmt::join(parts, ", "));
}

std::string error_finding(const Study& study, const Method& method) {
  const Trials raised = select(
      study, [&](const Trial& trial) { return &trial.method() == &method && !trial.result->answer.error.empty(); });
  if (raised.empty()) return {};
  return fmt::format("{} raised an error at {} of them, first at {}: {}", method.name, raised.size(),
                     point_text(*raised.front().outcome), raised.front().result->answer.error);
}

std::string limit_finding(const Study& study) {
  const Outcome* hardest = nullptr;
  for (const Outcome& outcome : study.outcomes) {
    if (outcome.results.empty()) continue;
    if (hardest == nullptr || outcome.conditioning_limit < hardest->conditioning_limit) hardest = &outcome;
  }
  const std::size_t excused = select(study, [](const Trial& trial) {
                                return trial.result->keeps_rule && trial.result->verdict != Verdict::ok;
                              }).size();
  if (hardest == nullptr || excused == 0) return {};
  return fmt::format(
      "{} answers pass with few digits, because the problem itself is sensitive there. At the hardest point ({}), "
      "rounding one "
      "input leaves only {} digits.",
      excused, place_text(*hardest), digits_text(hardest->conditioning_limit));
}

std::vector<std::string> every_finding(const Study& study) {
  std::vector<std::string> findings;
  const std::vector<Method>& methods = equation_of(study).methods;
  for (const Method& method : methods) findings.push_back(outcome_finding(study, method));
  for (const Method& method : methods) findings.push_back(error_finding(study, method));
  for (const auto& [method, diagnoses] : study.diagnoses) {
    for (const Diagnosis& one : diagnoses) {
      findings.push_back(fmt::format("A likely cause for {} ({}): {}.", method->name, one.kind, one.message));
    }
  }
  findings.push_back(limit_finding(study));
  std::erase(findings, "");
  return findings;
}

}  // namespace

std::string solver_verdict(const Study& study) {
  const std::size_t total = select(study, [](const Trial&) { return true; }).size();
  if (equation_of(study).methods.front().origin == Method::Origin::textbook) {
    const std::size_t failures = select(study, [](const Trial& trial) { return trial.result->is_failure(); }).size();
    return fmt::format("{} of {} answers are as accurate as asked, or as their inputs allow.{}", total - failures,
                       total,
                       study.passed() ? "" : fmt::format(" {} rows could not be judged.", study.undecided_count()));
  }
  if (study.passed())
    return fmt::format("Passed: every answer is as accurate as asked, or as its inputs allow ({} in all).", total);
  const std::string undecided = fmt::format("{} could not be judged.", study.undecided_count());
  if (study.miss_count() == 0) return "Undecided: no answer is proved wrong, but " + undecided;
  return fmt::format("Failed: {} of {} answers are wrong or not finite.{}", study.miss_count(), total,
                     study.undecided_count() > 0 ? " Another " + undecided : "");
}

std::vector<std::string> solver_findings(const Study& study) {
  std::vector<std::string> findings = every_finding(study);
  findings.resize(std::min(findings.size(), most_findings));
  return findings;
}

std::string solver_summary(const Study& study) {
  std::string text = solver_verdict(study);
  for (const std::string& finding : every_finding(study)) text += "\n  " + finding;
  std::size_t shown = 0;
  for (const Trial& trial : worst_cases(study)) {
    if (!trial.result->is_miss() || ++shown > most_cases_in_message) continue;
    text += fmt::format("\n  {} ({}): got {}, true {}", repeat_text(study, trial), place_text(*trial.outcome),
                        answer_text(trial), truth_text(*trial.outcome));
  }
  return text + "\n  The rule: " + detail::describe_rule(study.plan->tolerance) + ".";
}

report::Page solver_page(const Study& study) {
  const Subject& subject = study.plan->subjects.front();
  const Equation& equation = *subject.equation;
  report::Page page(
      "How accurate is " + (equation.methods.size() == 1 ? equation.methods.front().name : "each solver") + "?",
      "Against proved values of " + subject.description);
  const Charts tracks = track_charts(study, subject, Shown::main_methods);
  page.figures(region_charts(study, subject),
               std::string(tracks.empty() ? "The fewest correct digits at each place. "
                                          : "The fewest correct digits at each distance from a hard spot. ") +
                   std::string(limit_caption));
  const bool are_users = equation.methods.front().origin == Method::Origin::user;
  page.callout(solver_verdict(study), are_users || !study.passed() ? tone_of(study) : report::Tone::plain);
  const std::vector<std::string> findings = every_finding(study);
  const std::size_t first = std::min(findings.size(), most_findings);
  page.list(std::span(findings).first(first));
  page.contents();
  if (findings.size() > first) {
    page.heading("Further findings");
    page.list(std::span(findings).subspan(first));
  }
  if (!are_users) add_methods(page, study);
  add_regions(page, study);
  add_worst_cases(page, study);
  if (!tracks.empty()) {
    page.heading("Each hard spot by itself");
    page.figures(tracks, "Edges are numbered from the left. An answer that is not finite is drawn as 0 digits.");
  }
  add_rule(page, study);
  page.paragraph(fmt::format(
      "The verdicts are proved, with one limit. Where no bound holds for all moves of the parameters, or for "
      "an optimal ridge, an answer is called wrong once a sample of the moves fails to explain it. A likely "
      "cause is only a fit to the answers. Made by rmtcert {}.",
      version()));
  if (!study.plan->command.empty()) page.code(study.plan->command);
  if (!subject.command.empty()) {
    page.paragraph("This command prints the true value at the first point:");
    page.code(reference_command(study.outcomes.front()));
  }
  return page;
}

}  // namespace rmtcert::study
