// The opening of the report, for a reader who has not met the methods yet.
#include <fmt/core.h>

#include "study/wording.hpp"
#include "verify/conclusions.hpp"
#include "verify/residuals.hpp"

namespace rmtcert::verify {
namespace {

std::string edge_finding(const Study& study) {
  const Trials ours =
      select(study, [](const Trial& trial) { return is_near_soft_edge(trial) && trial.method().must_pass(); });
  if (ours.empty()) return {};
  return fmt::format(
      "Near the edge of a spectrum, double precision cannot give 16 digits. At a distance of {:g}, rounding an input "
      "leaves about {:.0f}, and our own solvers have {:.0f}.",
      near_an_edge, median_limit(ours), tally(ours).median_digits);
}

std::string methods_finding(const Study& study) {
  std::size_t methods = 0, failing = 0, mostly_failing = 0;
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      if (method.is_ours()) continue;
      const Tally counts = tally(trials_of(study, method));
      ++methods;
      failing += counts.failures > 0 ? 1 : 0;
      mostly_failing += 2 * counts.failures > counts.total ? 1 : 0;
    }
  }
  return fmt::format(
      "Of the {} textbook methods tried, {} lose more digits than rounding explains, and {} of those in most of their "
      "cases.",
      methods, failing, mostly_failing);
}

std::string residual_finding(const Study& study) {
  const std::size_t misleading = select(study, is_misleading).size();
  if (misleading == 0) return {};
  return fmt::format(
      "A small residual proves nothing: {} answers satisfy their equation to {:g}, and yet have fewer than {:g} "
      "correct digits.",
      misleading, small_residual, few_digits);
}

std::string lost_error_finding(const Study& study) {
  const std::optional<Trial> lost = first_lost_error(study, "cancellation");
  if (!lost) return {};
  return fmt::format(
      "The test error of ridge regression can be lost altogether. Without label noise, the usual formula gives {:.2g} "
      "where the truth is {:.2g}.",
      lost->result->answer.fields[0].to_double(), lost->outcome->truth[0].to_double());
}

}  // namespace

std::string plain_verdict(const Study& study) {
  const std::size_t total = select(study, [](const Trial& trial) { return trial.method().must_pass(); }).size();
  if (study.passed())
    return fmt::format("Passed: in all {} cases, our own solvers are as accurate as their inputs allow.", total);
  if (study.miss_count() == 0) return fmt::format("Undecided: {} cases could not be judged.", study.undecided_count());
  return fmt::format("Failed: in {} of {} cases, our own solvers are less accurate than their inputs allow.",
                     study.miss_count(), total);
}

std::vector<std::string> plain_findings(const Survey& survey) {
  const Study& study = survey.study;
  std::vector<std::string> all{edge_finding(study), methods_finding(study), residual_finding(study),
                               lost_error_finding(study)};
  std::erase(all, "");
  return all;
}

}  // namespace rmtcert::verify
