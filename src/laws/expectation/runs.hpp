// Cuts a neighbourhood of the bulks into runs, on each of which a function is one analytic formula. What lies between
// the runs has no mass, or is so short that its integral is enclosed directly.
#pragma once

#include <vector>

#include "laws/expectation/continuous_part.hpp"
#include "laws/expectation/function.hpp"

namespace rmtcert::detail::expectation {

struct Run {
  Rational lower;
  Rational upper;
  Branches branches;
  /// A path above the run, from above its lower end to above its upper end. The formula is analytic up to the path.
  std::vector<ComplexBall> path;
};

struct Runs {
  std::vector<Run> runs;  ///< ascending
  Ball rest;              ///< the integral over everything else
  Ball size;              ///< an estimate of the size of the function on the bulks
};

/// Aims at an error of 2^-goal. Throws InputError if the function is not proved integrable, and UndecidedError if more
/// bits may help or its kinks are too many.
[[nodiscard]] Runs cut_into_runs(FunctionValues& f, const ContinuousPart& law, int goal);

}  // namespace rmtcert::detail::expectation
