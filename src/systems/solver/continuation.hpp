// Follows a solution from one setting of the parameters to another. It only proposes a start.
#pragma once

#include "systems/solver/instance.hpp"

namespace rmtcert::detail::systems {

/// A point near the solution of `to` that is on the branch of `solution`. Where the branch ends before that, as at a
/// fold, it is the last point reached.
[[nodiscard]] Box continue_from(const Instance& from, const Box& solution, const Instance& to);

}  // namespace rmtcert::detail::systems
