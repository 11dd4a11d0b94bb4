// Gauss-Legendre rules on [-1, 1]. If f is analytic and at most M in size inside the ellipse with foci -1 and 1 whose
// semi-axes sum to rho, the rule of n >= 2 points errs by at most (64/15) M rho^(2 - 2n) / (rho^2 - 1).
#pragma once

#include <vector>

#include "systems/arithmetic/interval.hpp"

namespace rmtcert::detail::systems {

template <class T>
struct GaussRule {
  std::vector<T> nodes;
  std::vector<T> weights;
};

/// The least of 2, 3, 4, 6, 8, 12, ... that is at least `points`, so that few rules are ever computed.
[[nodiscard]] long usual_degree(long points);

/// T is Ball or Interval. Rules are kept for the life of the process.
template <class T>
[[nodiscard]] const GaussRule<T>& gauss_rule(long points, int bits);

}  // namespace rmtcert::detail::systems
