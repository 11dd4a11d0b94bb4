// One proved solution: finding it near a point, narrowing it, and telling whether it is one of those asked for.
#pragma once

#include <string>

#include "systems/solver/instance.hpp"

namespace rmtcert::detail::systems {

/// `box` holds exactly one solution, which lies in `zero`.
struct Root {
  Box box;
  Box zero;
  std::vector<Exact> exact;  ///< the unknowns that are proved to be rational
};

enum class Start {
  fine,   ///< it has more bits than a double
  rough,  ///< doubles are tried first
  guess,  ///< so is damped iteration, where Newton's method fails in doubles
};

/// Newton's method from `start`, then Krawczyk's test. The solution found need not be near.
[[nodiscard]] std::optional<Root> certify_from(Evaluation& evaluation, const Box& start, int goal, Start kind);

/// Repeats Krawczyk's step until the unknowns have nearly `goal` bits, or it gains no more.
void narrow(Evaluation& evaluation, Root& root, int goal);

/// Tries to prove that some unknowns equal the simple rationals in their enclosures.
void find_exact_unknowns(Evaluation& evaluation, Root& root, int goal);

struct Admission {
  Truth is_wanted = Truth::yes;
  std::string reason;  ///< why not, or what could not be settled
};

/// Whether the solution lies in the unknowns' intervals and meets the requirements. It doubles the goal as needed.
[[nodiscard]] Admission admit(Evaluation& evaluation, Root& root, int goal, int last_goal);

}  // namespace rmtcert::detail::systems
