// The Dyson system of random features with f the identity, in any floating-point type:
//
//     d = g1 / (g4 b / (1 - bd) - z),    b = g3 / (g2 d / (1 - bd) - 1),
//
// where g1 = -variance_w / psi, g2 = phi variance_x, g3 = -variance_x and g4 = variance_w. Clearing the outer
// denominators and naming t = bd / (1 - bd) leaves z d = g4 t - g1 and b = g2 t - g3, so the system is solved
// by Newton's method on the definition of t. Nothing here is proved: see Dyson for that.
#pragma once

#include "rmtcert/laws/detail/scaled_root.hpp"

namespace rmtcert {

template <class T>
struct DysonParameters {
  T phi;
  T psi;
  T variance_w;
  T variance_x;
};

template <class T>
struct DysonAnswer {
  Complex<T> b;
  Complex<T> d;
  Complex<T> stieltjes;  ///< G = psi d / variance_w
};

namespace detail {

/// The system at unit variances, as Descent sees it: t = bd (1 + t).
template <class T>
struct DysonFactors {
  T g1;
  T g2;
  std::array<T, 4> zeros{T(0), g1, T(-1 / g2), T(-1)};
  T mean = -g1;
  T reach = support_bound<T>(-g1 * g2, -g1);

  [[nodiscard]] Linearization<T> linearize(const Factors<T>& factors, const Complex<T>& z) const {
    using C = Complex<T>;
    const auto& [t, z_d, b_over_g2, one_plus_t] = factors;
    const C inverse_z = C(1) / z;
    const C b = g2 * b_over_g2;
    const C d = z_d * inverse_z;
    const C product = b * d * one_plus_t;
    return {t - product, T(1) - (b * d + (g2 * d + b * inverse_z) * one_plus_t), product,
            magnitude(t) + magnitude(product)};
  }
};

}  // namespace detail

/// Approximates the solution at z; on the real axis, its limit from above. The stop reason speaks of G: in
/// extreme units b or d may overflow although G does not.
template <class T>
[[nodiscard]] Solution<DysonAnswer<T>> solve_dyson(const DysonParameters<T>& parameters, const Complex<T>& z) {
  const auto& [phi, psi, variance_w, variance_x] = parameters;
  if (!detail::are_positive({phi, psi, variance_w, variance_x}) || !detail::is_finite(z)) return {};
  const detail::ScaledRoot<T> root(detail::DysonFactors<T>{-1 / psi, phi}, z, {variance_w, variance_x});
  const DysonAnswer<T> answer{root.factor(2, {phi, variance_x}, false), root.factor(1, {variance_w}, true),
                              root.factor(1, {psi}, true)};
  return root.report(answer, detail::is_finite(answer.stieltjes));
}

}  // namespace rmtcert
