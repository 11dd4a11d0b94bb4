// The Pennington-Worah quartic, in M = zG - 1. With chi = phi / psi, delta = eta - zeta and
// B = (1 + M)(1 + chi M) / z, it reads M = delta B + zeta B / (1 - zeta B / psi), or without the denominator
//
//     F(M, B) = psi (M - delta B) - zeta B (M + psi - delta B) = 0.
//
// This is its only statement: solvers, certificates, edges and moments all instantiate it. It is a cubic in
// M when delta = 0 and a quadratic when zeta = 0, with no special case.
#pragma once

namespace rmtcert::detail {

/// R is a real scalar, a ball or a constant polynomial; C and Z are R or its complex counterpart.
template <class R>
struct QuarticEquation {
  R chi;
  R psi;
  R delta;
  R zeta;

  /// F. It takes M + psi apart from M, since a solver knows each to its own relative accuracy.
  template <class C>
  [[nodiscard]] C residual(const C& m, const C& m_plus_psi, const C& b) const {
    const C delta_b = delta * b;
    return psi * (m - delta_b) - zeta * b * (m_plus_psi - delta_b);
  }

  /// The partial derivatives of F.
  template <class C>
  [[nodiscard]] C partial_m(const C& b) const {
    return psi - zeta * b;
  }
  template <class C>
  [[nodiscard]] C partial_b(const C& m_plus_psi, const C& b) const {
    return -(delta * partial_m(b) + zeta * (m_plus_psi - delta * b));
  }

  /// B at M, given 1 / z, and its derivative in M.
  template <class C, class Z = C>
  [[nodiscard]] C b_at(const C& m, const Z& inverse_z) const {
    return (m + R(1)) * (chi * m + R(1)) * inverse_z;
  }
  template <class C, class Z = C>
  [[nodiscard]] C b_slope_at(const C& m, const Z& inverse_z) const {
    return (chi * (m + m + R(1)) + R(1)) * inverse_z;
  }

  /// F as a function of M alone, and its derivative.
  template <class C, class Z = C>
  [[nodiscard]] C value_at(const C& m, const Z& inverse_z) const {
    return residual(m, m + psi, b_at(m, inverse_z));
  }
  template <class C, class Z = C>
  [[nodiscard]] C slope_at(const C& m, const Z& inverse_z) const {
    const C b = b_at(m, inverse_z);
    return partial_m(b) + partial_b(m + psi, b) * b_slope_at(m, inverse_z);
  }

  /// F is linear in M, so M(B) = m_numerator(B) / partial_m(B).
  [[nodiscard]] R m_numerator(const R& b) const { return -residual(R(0), psi, b); }
};

}  // namespace rmtcert::detail
