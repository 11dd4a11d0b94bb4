// A study, written out.
#pragma once

#include <string>

#include "verify/study.hpp"

namespace rmtcert::verify {

/// The verdict and a line for each method, for a terminal.
[[nodiscard]] std::string summary_text(const Study& study);
/// One case in full: each method's answer, error, residual and class.
[[nodiscard]] std::string case_text(const Outcome& outcome);

/// Every result, in format 1 of the schema `rmtcert-verify`, which docs/verify.md describes.
[[nodiscard]] std::string json_report(const Study& study);
[[nodiscard]] std::string html_report(const Study& study);

}  // namespace rmtcert::verify
