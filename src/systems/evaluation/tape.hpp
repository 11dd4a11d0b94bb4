// Some nodes of a system as straight-line code over numbered slots. Reductions that run over the same thing share
// one loop, and whatever does not depend on a loop's variable is computed before it.
#pragma once

#include <optional>
#include <vector>

#include "systems/arithmetic/operation.hpp"
#include "systems/language/graph.hpp"

namespace rmtcert::detail::systems {

using Slot = std::size_t;

struct Step {
  enum class Kind { constant, pi, unknown, parameter, add, multiply, apply, choose, loop };
  Kind kind = Kind::constant;
  Slot result = 0;
  /// Slots of operands. `first` is also the number of an unknown, a parameter or a loop, and `third` is the
  /// guard of a stand-in.
  Slot first = 0, second = 0, third = 0;
  Function function;  ///< a constant keeps its value in the exponent
  bool is_nonnegative = false;
  /// For a choice outside all loops: the slot of which its condition is a constant multiple, and that constant's sign.
  Slot kink = 0;
  int kink_sign = 0;
};

struct Loop {
  Leaf::Kind kind = Leaf::Kind::sum;
  Place place;
  std::vector<std::size_t> lists;  ///< of a sum
  std::vector<Slot> variables;     ///< an entry of each of those lists, or the Gaussian
  std::vector<Slot> imports;       ///< what the steps read from outside the loop
  std::vector<Step> steps;
  std::vector<Slot> bodies, results;
  std::vector<Slot> conditions;  ///< those of its steps whose signs decide kinks
  bool is_top = false;           ///< it is inside no other loop
  bool is_inner = false;         ///< it depends on a Gaussian that it does not integrate over
  bool has_inner = false;        ///< there is an expectation among its steps, at any depth
  /// Leaf::carrier and its slope.
  std::optional<Slot> carrier;
  Slot carrier_slope = 0;
};

struct Tape {
  std::size_t slots = 0;
  std::vector<Step> steps;
  std::vector<Loop> loops;
  std::vector<Slot> results;
};

/// Whether a `sign` of the unknowns is a Function::is_jump.
enum class Jumps { allowed, flagged };

[[nodiscard]] Tape record(Graph& graph, const std::vector<NodeId>& roots, Jumps jumps);

}  // namespace rmtcert::detail::systems
