// The integral of a function over its runs, from G alone. If h is real and continuous on the line, and piecewise
// analytic, then
//
//     integral of h dmu = -Im (integral of h(z) G(z) dz) / pi,
//
// along a path through the upper half-plane that comes down to the axis at each break p of h. The paths down and up
// again share h(p) G(z), which cancels, and (h(z) - h(p)) G(z) is bounded. Here h is f less a constant on each run,
// and constant between the runs. The proof is in docs/proofs/expectations.md.
#pragma once

#include "laws/expectation/runs.hpp"

namespace rmtcert::detail::expectation {

/// Proves:  the integral of f against the continuous part lies in the enclosure. Its scale is an estimate of the size
/// of f.
[[nodiscard]] Enclosure integrate_continuous_part(FunctionValues& f, const ContinuousPart& law, int goal);

}  // namespace rmtcert::detail::expectation
