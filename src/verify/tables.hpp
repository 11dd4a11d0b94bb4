// The tables of the report.
#pragma once

#include "report/page.hpp"
#include "verify/tally.hpp"

namespace rmtcert::verify {

/// Median and least digits, with a row for each method and a column for each region.
[[nodiscard]] report::Table digit_table(const Study& study, const Equation& equation);
/// The cases in each class, for each method, or for each method and region.
[[nodiscard]] report::Table class_table(const Study& study, const Equation& equation, bool is_by_region);
/// Each trial's answer beside the truth, with the command that runs it again.
[[nodiscard]] report::Table trial_table(const Study& study, std::span<const Trial> trials);
[[nodiscard]] report::Table overflow_table(const OverflowStudy& overflow);
[[nodiscard]] report::Table sample_table(const std::vector<SampleSeries>& all);

}  // namespace rmtcert::verify
