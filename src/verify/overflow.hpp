// Where the fixed-point iteration for the quartic overflows, and why.
//
// Near the true P, a step multiplies the error by F'(P). Where |F'(P)| > 1 the root repels, and no precision
// helps. Far from it, F(P) is about (eta - zeta) phi P^2 / z, so an iterate that escapes doubles its exponent at
// each step, and soon passes the largest double.
#pragma once

#include <optional>
#include <vector>

#include "verify/plan.hpp"

namespace rmtcert::verify {

struct IterationProbe {
  double x = 0;
  double true_density = 0;           ///< certified, then rounded
  double multiplier = 0;             ///< |F'(P)| at the certified root, computed in double
  double density = 0;                ///< what the iteration returned
  std::optional<int> overflow_step;  ///< the first, from 1, whose iterate is not finite
  std::vector<double> sizes;         ///< |P| after each step; kept only for the examples
};

struct OverflowStudy {
  const Subject* subject = nullptr;
  std::vector<Interval> bulks;
  std::vector<IterationProbe> examples;
  std::vector<IterationProbe> grid;  ///< evenly spaced, from 0 to beyond the last edge

  /// The points of the grid that overflowed.
  [[nodiscard]] std::vector<const IterationProbe*> overflowed() const;
};

/// For a subject of the quartic. Without `examples`, they are spread over the support.
[[nodiscard]] OverflowStudy study_overflow(const Subject& subject, const std::vector<Interval>& bulks,
                                           std::vector<double> examples);

}  // namespace rmtcert::verify
