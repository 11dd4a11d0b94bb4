#pragma once

#include "numeric/fast/value.hpp"

namespace rmtcert::detail {

/// What a filter gives for a field that it proves to be exactly 0, if ball arithmetic would add a note. No ball has
/// this radius, and it does not round. So only Quantity::evaluate_binary64, which shows no notes, takes it.
inline constexpr FastValue noted_zero{0, 0, -1};

}  // namespace rmtcert::detail
