// The quartic on the real axis by finding all its roots, in plain double arithmetic. With M = zG - 1,
// chi = phi / psi, delta = eta - zeta and Q = (1 + M)(1 + chi M), the published equation expands to
//
//     delta zeta Q^2 - zeta z M Q - psi eta z Q + psi z^2 M = 0.
#pragma once

#include <array>
#include <complex>
#include <span>
#include <vector>

#include "rmtcert/laws/quartic_solver.hpp"

namespace rmtcert::verify {

/// The coefficients of that polynomial in M, from the constant up.
template <class T>
[[nodiscard]] std::array<T, 5> quartic_coefficients(const QuarticParameters<T>& parameters, const T& z) {
  const auto& [phi, psi, eta, zeta] = parameters;
  const T chi = phi / psi, sum = 1 + chi;
  const T a = (eta - zeta) * zeta, b = zeta * z, c = psi * eta * z;
  return {a - c, 2 * a * sum - b - c * sum + psi * z * z, a * (sum * sum + 2 * chi) - b * sum - c * chi,
          2 * a * chi * sum - b * chi, a * chi * chi};
}

using Roots = std::vector<std::complex<double>>;

// Both take finite coefficients from the constant up, the last not zero, and give real roots as exactly real.
/// Ferrari's formula; for lower degrees, Cardano's or the quadratic formula without cancellation.
[[nodiscard]] Roots roots_by_formula(std::span<const double> coefficients);
/// The eigenvalues of the balanced companion matrix, from LAPACK, as NumPy's `roots` finds them.
[[nodiscard]] Roots roots_by_companion(std::span<const double> coefficients);

/// G(x + i0), from the root that best fits the branch theorem: for x > 0 the one of least imaginary part if any
/// is not real. So a wrong root is the fault of rounding, not of a poor rule. NaN if anything overflowed.
[[nodiscard]] std::complex<double> quartic_by_roots(const QuarticParameters<double>& parameters, double x,
                                                    Roots (&find_roots)(std::span<const double>));

}  // namespace rmtcert::verify
