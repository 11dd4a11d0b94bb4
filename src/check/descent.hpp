// Looks for one move of several inputs that meets several claims at once, which no search along a line can do.
// It is Gauss and Newton's method within the bounds of the rule, and is trusted for nothing: it answers true only
// where the certified values are within tolerance.
#pragma once

#include "check/moves.hpp"

namespace rmtcert::detail {

/// It begins at the best few of `starts`, unless some field misses its claim by far more than it varies among them.
[[nodiscard]] bool is_explained_by_descent(Moves& moves, std::span<const Moves::Shift> starts,
                                           std::span<const FieldClaim> claims, const Tolerance& tolerance);

}  // namespace rmtcert::detail
