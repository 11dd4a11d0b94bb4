// The pieces of text that every form of a study's report shares.
#pragma once

#include <optional>
#include <string>

#include "study/tally.hpp"

namespace rmtcert::study {

enum class Length { brief, full };

[[nodiscard]] std::string capitalised(std::string text);
/// `phi = 1, psi = 2`
[[nodiscard]] std::string parameters_text(const Subject& subject);
/// `x = 0.25`
[[nodiscard]] std::string point_text(const Outcome& outcome);
/// The region, or the track and the distance.
[[nodiscard]] std::string place_text(const Outcome& outcome);
/// One field, with every digit that the method's type holds.
[[nodiscard]] std::string field_text(const Result& result, std::size_t field);
[[nodiscard]] std::string answer_text(const Trial& trial, Length length = Length::full);
[[nodiscard]] std::string truth_text(const Outcome& outcome, Length length = Length::full);
/// An upper bound on a magnitude, to two digits.
[[nodiscard]] std::string bound_text(const std::optional<Ball>& size);
/// Rounded down to a tenth.
[[nodiscard]] std::string digits_text(double digits);

/// What repeats a trial: the command that runs every method at its case, or the call of a user's solver.
[[nodiscard]] std::string repeat_text(const Study& study, const Trial& trial);
/// The command that prints the certified value; empty if the subject has none.
[[nodiscard]] std::string reference_command(const Outcome& outcome);

}  // namespace rmtcert::study
