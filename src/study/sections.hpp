// The parts that the page of every study has.
#pragma once

#include "report/page.hpp"
#include "study/tally.hpp"

namespace rmtcert::study {

/// What the dashed line of a chart of digits is.
extern const std::string_view limit_caption;

[[nodiscard]] report::Tone tone_of(const Study& study);
/// What each equation is, and what each of its methods does.
void add_methods(report::Page& page, const Study& study);
/// The digits and the failures of each method in each region.
void add_regions(report::Page& page, const Study& study);
void add_worst_cases(report::Page& page, const Study& study);
/// The rule, and what its words mean.
void add_rule(report::Page& page, const Study& study);

/// These trials in full, each with what repeats it.
[[nodiscard]] report::Table trial_table(const Study& study, std::span<const Trial> trials);

}  // namespace rmtcert::study
