// Constraint propagation. A tape is run forward in intervals, its results are cut down to what they must be at a
// solution, and each operation is then undone to cut down its operands, as far back as the unknowns.
#pragma once

#include "systems/solver/instance.hpp"

namespace rmtcert::detail::systems {

/// A box that holds every solution in `box` that meets the requirements. None if there is proved to be no such.
[[nodiscard]] std::optional<std::vector<Interval>> propagate(Evaluation& evaluation, std::vector<Interval> box,
                                                             int goal);

/// The same by the mean value theorem, for one equation and one unknown at a time. `value` is F at `centre`, a point of
/// the box. It uses only the rows of `slopes` that are finite.
[[nodiscard]] std::optional<Box> narrow_by_rows(Box box, const Box& centre, const std::vector<Ball>& value,
                                                const BallMatrix& slopes);

}  // namespace rmtcert::detail::systems
