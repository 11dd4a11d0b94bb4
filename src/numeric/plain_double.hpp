// For long tables of doubles, whose rows cannot afford a Rational or a Value each.
#pragma once

#include <optional>
#include <string>

#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert::detail {

/// x, if it is a double that is below 2^53 and far from underflow.
[[nodiscard]] std::optional<double> as_plain_double(const Rational& x);

/// The correctly rounded fields that the quantity's filter proves at these points, and NaN for the others.
[[nodiscard]] std::vector<double> filter_rows(const Quantity& quantity, std::span<const double> points);

/// Appends `to_shortest(x)`.
void append_shortest(std::string& text, double x);

}  // namespace rmtcert::detail
