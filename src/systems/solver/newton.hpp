// Solvers that propose a point, and are trusted for nothing. T is double, or Ball used as a plain float.
#pragma once

#include "systems/solver/instance.hpp"

namespace rmtcert::detail::systems {

template <class T>
struct Proposal {
  std::vector<T> point;     ///< the last iterate
  std::vector<T> jacobian;  ///< at or just before it, row by row
  bool is_converged = false;
};

enum class Steps {
  damped,  ///< a step is halved until the next would be shorter
  full,    ///< give up unless each step halves the next, as the iteration might otherwise leave its branch
};

/// Newton's method, with derivatives from the formulas.
template <class T>
[[nodiscard]] Proposal<T> solve_by_newton(Evaluation& evaluation, std::vector<T> start, int goal,
                                          Steps steps = Steps::damped);

/// x <- (x + G(x)) / 2 for equations that are written x = G(x), until a step is below 2^-bits of x. None if they are
/// not.
[[nodiscard]] std::optional<Proposal<double>> solve_by_iteration(Evaluation& evaluation, std::vector<double> start,
                                                                 int bits);

/// The goal at which doubles give all that they have.
constexpr int double_goal = 48;

}  // namespace rmtcert::detail::systems
