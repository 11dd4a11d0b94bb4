// The report on a user's solvers. Its study has one subject.
#pragma once

#include <string>
#include <vector>

#include "report/page.hpp"
#include "study/study.hpp"

namespace rmtcert::study {

/// `Failed: 12 of 118 answers break the rule.`
[[nodiscard]] std::string solver_verdict(const Study& study);
/// At most five sentences, the weightiest first.
[[nodiscard]] std::vector<std::string> solver_findings(const Study& study);
/// The verdict, the findings, the worst cases and the rule, as the message of an assertion.
[[nodiscard]] std::string solver_summary(const Study& study);
[[nodiscard]] report::Page solver_page(const Study& study);

}  // namespace rmtcert::study
