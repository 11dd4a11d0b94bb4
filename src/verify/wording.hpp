// The parts of a study as text, the same in every report.
#pragma once

#include <optional>
#include <string>

#include "verify/tally.hpp"

namespace rmtcert::verify {

[[nodiscard]] std::string capitalised(std::string text);
/// `phi = 1, psi = 2`; a list or a matrix by its size.
[[nodiscard]] std::string parameters_text(const Model& model);
/// `x = 0.3`
[[nodiscard]] std::string point_text(const Outcome& outcome);
/// Its model, region and distance.
[[nodiscard]] std::string place_text(const Outcome& outcome);

/// One field of an answer, with the digits that identify it in its type.
[[nodiscard]] std::string field_text(const Result& result, std::size_t field);
// A real or a complex number, or why there is none: in full, or to a few digits.
enum class Length { full, brief };
[[nodiscard]] std::string answer_text(const Result& result, Length length = Length::full);
[[nodiscard]] std::string truth_text(const Outcome& outcome, Length length = Length::full);
/// An error or a residual, to two digits, rounded up.
[[nodiscard]] std::string bound_text(const std::optional<Ball>& size);
/// To one decimal, rounded down.
[[nodiscard]] std::string digits_text(double digits);

}  // namespace rmtcert::verify
