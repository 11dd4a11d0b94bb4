// All solutions in a box. A piece of it is settled in one of two ways: it is proved to hold no solution, or F is
// proved one-to-one on a box that holds both the piece and a certified solution. Other pieces are cut, and those that
// remain at the end are returned, so that no solution is ever lost.
#pragma once

#include "systems/solver/piece.hpp"
#include "systems/solver/root.hpp"

namespace rmtcert::detail::systems {

struct Limits {
  int goal = 0;       ///< of the first attempt at a solution
  int last_goal = 0;  ///< the most bits that may be spent
  long depth = 0;     ///< halvings of each side
  long boxes = 0;
  long work = 0;  ///< in the units of Effort::work
};

struct Leftover {
  Piece piece;
  std::string reason;
};

/// Every solution in the box that meets the requirements is one of `roots`, or lies in a leftover. The roots are
/// distinct. They may lie outside the box, or fail the requirements.
struct Findings {
  std::vector<Root> roots;
  std::vector<Leftover> leftovers;
};

[[nodiscard]] Findings search(Evaluation& evaluation, Piece whole, const Limits& limits);

}  // namespace rmtcert::detail::systems
