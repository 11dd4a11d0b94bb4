// A first guess for an equation with many unknowns, where one step of Newton's method costs as much as hundreds of
// sweeps of the equation itself. It is trusted for nothing.
#pragma once

#include "laws/matrix/floating.hpp"

namespace rmtcert::detail::matrix {

struct Swept {
  std::vector<Rough> variables;  ///< the unknowns, z and e
  std::vector<double> scales;    ///< log2 of the natural size of each unknown
};

/// Damped sweeps, which keep V positive, while the height e falls from 2^level to almost nothing.
[[nodiscard]] Swept sweep_down(const Equation<Rough>& equation, const Rough& z, double level);

}  // namespace rmtcert::detail::matrix
