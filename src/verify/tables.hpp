// The tables that only the report of `rmtcert verify` has.
#pragma once

#include "report/page.hpp"
#include "verify/survey.hpp"

namespace rmtcert::verify {

/// The cases of each method in each class.
[[nodiscard]] report::Table class_table(const Study& study);
[[nodiscard]] report::Table overflow_table(const OverflowStudy& overflow);
[[nodiscard]] report::Table sample_table(const std::vector<DrawSeries>& all);

}  // namespace rmtcert::verify
