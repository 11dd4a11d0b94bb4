// The Pennington-Worah quartic in any floating-point type. Nothing here is proved: see Quartic for that.
#pragma once

#include <tuple>

#include "rmtcert/laws/detail/quartic_equation.hpp"
#include "rmtcert/laws/detail/scaled_root.hpp"

namespace rmtcert {

template <class T>
struct QuarticParameters {
  T phi;
  T psi;
  T eta;
  T zeta;
};

namespace detail {

/// The quartic at eta = 1, as Descent sees it, in t = M.
template <class T>
struct QuarticFactors {
  QuarticEquation<T> equation;
  std::array<T, 4> zeros{T(0), T(-1), T(-1 / equation.chi), T(-equation.psi)};
  T mean = 1;
  T reach = support_bound<T>(equation.chi, equation.zeta / equation.psi);

  [[nodiscard]] Linearization<T> linearize(const Factors<T>& factors, const Complex<T>& z) const {
    using C = Complex<T>;
    const auto& [m, first, second, m_plus_psi] = factors;
    const C inverse_z = C(1) / z;
    // Either factor may be as small as z, or both as its root: the smaller is divided first.
    const auto& [small, large] =
        magnitude(first) < magnitude(second) ? std::tie(first, second) : std::tie(second, first);
    const C b = small * inverse_z * (equation.chi * large);
    const C partial_b = equation.partial_b(m_plus_psi, b);
    const T delta_b = equation.delta * magnitude(b);
    const C partial_m = equation.partial_m(b);
    Linearization<T> f{
        equation.residual(m, m_plus_psi, b), partial_m + partial_b * (equation.chi * (first + second)) * inverse_z,
        -b * partial_b,
        equation.psi * (magnitude(m) + delta_b) + equation.zeta * magnitude(b) * (magnitude(m_plus_psi) + delta_b)};

    // On a bulk of outliers both dF/dM and M - delta B are small, and rounding the latter only once saves digits.
    const C rest = m - equation.delta * b;
    const T size = magnitude(partial_m) * (magnitude(m) + delta_b) + equation.psi * magnitude(rest) +
                   equation.zeta * magnitude(b) * (magnitude(rest) + equation.psi);
    if (4 * size < f.size) {
      f.value =
          QuarticEquation<T>{equation.chi, equation.psi, T(0), equation.zeta}.residual(rest, C(rest + equation.psi), b);
      f.size = size;
    }
    return f;
  }
};

}  // namespace detail

/// Approximates G(z); on the real axis, its limit from above.
template <class T>
[[nodiscard]] Solution<Complex<T>> solve_quartic(const QuarticParameters<T>& parameters, const Complex<T>& z) {
  const auto& [phi, psi, eta, zeta] = parameters;
  if (!detail::are_positive({phi, psi, eta}) || !(zeta >= 0 && zeta <= eta) || !detail::is_finite(z)) return {};
  const detail::QuarticFactors<T> factors{{phi / psi, psi, (eta - zeta) / eta, zeta / eta}};
  const detail::ScaledRoot<T> root(factors, z, {eta});
  const Complex<T> g = root.factor(1, {}, true);
  return root.report(g, detail::is_finite(g));
}

}  // namespace rmtcert
