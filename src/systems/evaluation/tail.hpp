// Where to cut a Gaussian integral off, and what that leaves out.
#pragma once

#include "systems/evaluation/machine.hpp"

namespace rmtcert::detail::systems {

struct Tail {
  double reach = 0;          ///< a whole number
  std::vector<Ball> bounds;  ///< on the integral of each body's size beyond -reach and reach
};

/// The bounds hold for all values in `imports`, which go with those of the loop, and are at most `tolerances` if some
/// reach achieves that. With no result, nothing is proved.
[[nodiscard]] std::optional<Tail> bound_tail(const Tape& tape, const Inputs& inputs, Effort& effort, const Loop& loop,
                                             const std::vector<Interval>& imports, const std::vector<Ball>& tolerances,
                                             int goal);

}  // namespace rmtcert::detail::systems
