// Two iterations in plain double arithmetic. Both take one step at each height of Algorithm 1's schedule, which
// falls geometrically from 1e4 to 1e-8. Its paper does not state the number of steps; we take 1,000.
#pragma once

#include <complex>
#include <vector>

#include "rmtcert/laws/dyson_solver.hpp"
#include "rmtcert/laws/quartic_solver.hpp"

namespace rmtcert::verify {

inline constexpr int schedule_steps = 1000;
/// The height of step 0, ..., schedule_steps - 1.
[[nodiscard]] double schedule_height(int step);

struct LastIterate {
  std::complex<double> value;
  /// The last step changed it by less than 1e-8 of itself. Neither iteration has a stopping rule of its own.
  bool has_settled = false;
};

/// The d of Algorithm 1. The paper outputs Im(d) / pi, and G is psi d / variance_w.
[[nodiscard]] LastIterate algorithm_1(const DysonParameters<double>& parameters, double x);

/// The right side of P = 1 + (eta - zeta) A + zeta A / (1 - zeta A), where
/// A = (1 + (P - 1) phi) (1 + (P - 1) psi) / (z psi), and the modulus of its derivative in P.
[[nodiscard]] std::complex<double> quartic_map(const QuarticParameters<double>& parameters, std::complex<double> z,
                                               std::complex<double> p);
[[nodiscard]] double quartic_multiplier(const QuarticParameters<double>& parameters, std::complex<double> z,
                                        std::complex<double> p);

/// P after each step of that map, from P = 1. It ends early with the first that is not finite.
[[nodiscard]] std::vector<std::complex<double>> quartic_orbit(const QuarticParameters<double>& parameters, double x);
/// G from the end of that orbit.
[[nodiscard]] LastIterate quartic_by_iteration(const QuarticParameters<double>& parameters, double x);

}  // namespace rmtcert::verify
