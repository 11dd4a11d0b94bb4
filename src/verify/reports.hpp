// A survey, written out.
#pragma once

#include <string>

#include "report/page.hpp"
#include "verify/survey.hpp"

namespace rmtcert::verify {

/// A line for each method, for a terminal.
[[nodiscard]] std::string methods_text(const Study& study);
/// Those, and the verdict on our own solvers.
[[nodiscard]] std::string summary_text(const Study& study);
/// One case in full: each method's answer, error, residual and class.
[[nodiscard]] std::string case_text(const Outcome& outcome);

// Every result, in format 1 of the schema `rmtcert-verify`, which docs/reference/verify.md describes.
[[nodiscard]] std::string json_report(const Survey& survey);
/// For a user's solvers, or a user's system.
[[nodiscard]] std::string json_report(const Study& study, const std::string& verdict,
                                      const std::vector<std::string>& findings);
[[nodiscard]] report::Page survey_page(const Survey& survey);

}  // namespace rmtcert::verify
