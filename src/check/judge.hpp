// The verdict on one claim, with as many more digits of the truth as it needs.
#pragma once

#include <span>
#include <string>

#include "check/comparison.hpp"

namespace rmtcert::detail {

/// `truth` is the field's value at the point, to any accuracy. `reason` is set if the verdict is undecided.
[[nodiscard]] Judgement judge(const Quantity& quantity, std::span<const Rational> point, std::size_t field,
                              const Claim& claim, const Value& truth, const Tolerance& tolerance, std::string& reason);

/// The number of the field with this name. Throws InputError if the quantity has none.
[[nodiscard]] std::size_t field_index(const Quantity& quantity, const std::string& name);

/// This many digits, under the cap on precision that `like` has.
[[nodiscard]] Accuracy digits_like(long digits, const Accuracy& like);

}  // namespace rmtcert::detail
