// What a survey found, in sentences. Every figure in them is computed from its results.
#pragma once

#include <string>
#include <vector>

#include "study/tally.hpp"
#include "verify/survey.hpp"

namespace rmtcert::verify {

/// Whether our own double solvers kept the rule.
[[nodiscard]] std::string verdict(const Study& study);
/// The same for a newcomer.
[[nodiscard]] std::string plain_verdict(const Study& study);
/// At most five, which need no knowledge of the methods.
[[nodiscard]] std::vector<std::string> plain_findings(const Survey& survey);

[[nodiscard]] std::string overflow_conclusion(const OverflowStudy& overflow);
/// One for each method and each question.
[[nodiscard]] std::vector<std::string> conclusions(const Survey& survey);

/// Inside a soft edge, at a distance that hurts and yet leaves some digits.
inline constexpr double near_an_edge = 1e-10;
[[nodiscard]] bool is_near_soft_edge(const Trial& trial);
[[nodiscard]] double median_limit(const Trials& trials);
/// The first case of this region at which the generalisation error has less than one digit.
[[nodiscard]] std::optional<Trial> first_lost_error(const Study& study, const std::string& region);

}  // namespace rmtcert::verify
