// One panel of a Gaussian integral, and the proof that a Gauss-Legendre rule is accurate on it.
#pragma once

#include "systems/evaluation/machine.hpp"

namespace rmtcert::detail::systems {

struct Panel {
  /// From exact ends.
  Panel(Ball from, Ball to);

  /// The point at `position` half-widths from the centre, rounded to an exact number.
  [[nodiscard]] Ball at(const Ball& position) const { return (centre + half * position).midpoint(); }

  Ball lower, upper;
  Ball centre, half;  ///< enclosures
  int log2_half;      ///< rounded up
};

struct PanelRule {
  long points = 0;
  std::vector<Ball> errors;  ///< bounds, for each body times the normal density
};

/// Where an outer integrand is bounded, each inner expectation is cut off, and its enclosure widened by 2^this times
/// what was left out. By Schwarz's lemma, cutting it off then changes the integrand by 2^(1 - this) of its bound.
[[nodiscard]] inline int cutoff_margin(int goal) { return goal + 32; }

/// A rule whose errors are within `tolerances`, for all values in `imports`, if one is found.
[[nodiscard]] std::optional<PanelRule> find_rule(Machine<Analytic>& machine, const Loop& loop, const Panel& panel,
                                                 const std::vector<Ball>& imports, const std::vector<Ball>& tolerances);

}  // namespace rmtcert::detail::systems
