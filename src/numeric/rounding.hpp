// Correct rounding of an enclosure to binary64.
#pragma once

#include <optional>
#include <utility>

#include "rmtcert/numeric/value.hpp"

namespace rmtcert::detail {

/// The double that every point of the enclosure rounds to, if there is one.
[[nodiscard]] std::optional<double> round_to_binary64(const Enclosure& enclosure);

/// The tie between two neighbouring doubles, if the ball holds exactly one.
[[nodiscard]] std::optional<Rational> binary64_tie_in(const Ball& ball);

}  // namespace rmtcert::detail
