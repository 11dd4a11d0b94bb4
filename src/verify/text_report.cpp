#include <fmt/core.h>

#include "study/wording.hpp"
#include "verify/conclusions.hpp"
#include "verify/reports.hpp"

namespace rmtcert::verify {

std::string methods_text(const Study& study) {
  constexpr auto layout = "{:<13}{:<25}{:>7}{:>10}{:>9}{:>12}{:>7}{:>11}{:>10}\n";
  std::string text = fmt::format(layout, "", "", "median", "", "condit.", "", "wrong", "not", "") +
                     fmt::format(layout, "equation", "method, in double", "digits", "accurate", "limited", "inaccurate",
                                 "root", "converged", "overflow");
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      if (!method.is_main()) continue;
      const Tally counts = tally(trials_of(study, method));
      const auto& n = counts.by_grade;
      if (counts.total == 0) continue;
      text += fmt::format(layout, equation->name, method.name, digits_text(counts.median_digits), n[0], n[1], n[2],
                          n[3], n[4], n[5]);
    }
  }
  return text;
}

std::string summary_text(const Study& study) {
  std::string text = methods_text(study) + "\n" + verdict(study) + "\n";
  for (const Trial& trial : worst_cases(study)) {
    if (trial.result->is_miss()) text += "  " + repeat_text(study, trial) + "\n";
  }
  return text;
}

std::string case_text(const Outcome& outcome) {
  std::string text = fmt::format("case       {} ({})\ninputs     {}, {}\ncertified  {}\n", outcome.id(),
                                 outcome.subject->description + "; " + place_text(outcome),
                                 parameters_text(*outcome.subject), point_text(outcome), truth_text(outcome));
  if (const std::string command = reference_command(outcome); !command.empty()) text += "           " + command + "\n";
  if (outcome.results.empty()) return text;
  constexpr auto layout = "{:<29}{:>7}{:>11}{:>11}  {:<25}{}\n";
  text += fmt::format("limit      one ulp of an input leaves {} digits\n\n", digits_text(outcome.conditioning_limit));
  text += fmt::format(layout, "method", "digits", "error", "residual", "class", "answer");
  for (const Result& result : outcome.results) {
    text += fmt::format(layout, result.method->name, digits_text(result.digits), bound_text(result.error),
                        bound_text(result.residual), to_string(result.grade),
                        answer_text({&outcome, &result}) + (result.is_miss() ? "  (breaks the rule)" : ""));
  }
  return text;
}

}  // namespace rmtcert::verify
