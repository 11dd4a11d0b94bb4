// The quartic's branch tests and integrals (docs/proofs/random-features.md), for Arb's balls and the fast ones alike. R
// is a real ball and C a complex one. A test gives a bool or a mask, which is true only where it is proved.
#pragma once

#include <utility>

#include "rmtcert/laws/detail/quartic_equation.hpp"

namespace rmtcert::detail {

/// These three stand in for the free functions that the fast balls have.
template <class R>
[[nodiscard]] auto is_positive(const R& x) -> decltype(x.is_positive()) {
  return x.is_positive();
}
template <class R>
[[nodiscard]] auto is_negative(const R& x) -> decltype(x.is_negative()) {
  return x.is_negative();
}
template <class C>
[[nodiscard]] auto arg(const C& z) -> decltype(z.is_real(), z.imag()) {
  return log(z).imag();
}

/// The branch theorem for a simple real root m, where F has this slope, at a real x with this reciprocal.
template <class R>
[[nodiscard]] auto is_real_branch(const QuarticEquation<R>& equation, const R& inverse_x, const R& m, const R& slope) {
  const R first = R(1) + m;
  const R second = R(1) + equation.chi * m;
  const R b = equation.b_at(m, inverse_x);
  const R twice_rate = (b + b) * equation.partial_b(m + equation.psi, b) / slope;  // 2 x dM/dz
  return (is_negative(inverse_x) && is_positive(first) && is_positive(second)) ||
         (is_positive(inverse_x) && is_positive(first - twice_rate) && is_positive(second - equation.chi * twice_rate));
}

/// The branch theorem for a simple root at Im z > 0, where w is a positive multiple of the principal root of z.
template <class R, class C>
[[nodiscard]] auto is_branch_above_axis(const QuarticEquation<R>& equation, const C& w, const C& m) {
  return is_negative(((R(1) + m) / w).imag()) && is_negative(((R(1) + equation.chi * m) / w).imag());
}

/// The integral of log(z - t) dmu(t), less log z - log(1 + M) - log(1 + chi M) / chi, is linear in M, B and
/// log(dF/dM / psi). This is its real or its imaginary part, from that part of each.
template <class R>
[[nodiscard]] R regular_part(const QuarticEquation<R>& equation, const R& m, const R& b, const R& logarithm) {
  return m + m - equation.delta * b + equation.psi * logarithm;
}

/// pi (1 - cdf), at a point of the support where Im M < 0.
template <class R, class C>
[[nodiscard]] R phase_in_support(const QuarticEquation<R>& equation, const C& m, const C& b) {
  return regular_part<R>(equation, m.imag(), b.imag(), arg(equation.partial_m(b))) - arg(R(1) + m) -
         arg(R(1) + equation.chi * m) / equation.chi;
}

/// The logdet at eta = 1, less (1 - 1 / chi) log(1 + chi M), from the root at z = -gamma. The logarithms that diverge
/// at gamma = 0 have cancelled, by gamma = -(1 + M)(1 + chi M) / B.
template <class R>
[[nodiscard]] R regular_logdet(const QuarticEquation<R>& equation, const R& m, const R& b) {
  return regular_part<R>(equation, m, b, log(equation.partial_m(b) / equation.psi)) - log(-b);
}

/// M and Q = B z as power series, to `length` terms, for a variable B of type P. The moments follow by Lagrange
/// inversion of 1 / z = B / Q. Both have positive coefficients, so nothing cancels.
template <class P>
[[nodiscard]] std::pair<P, P> moment_series(const QuarticEquation<P>& equation, const P& b, long length) {
  const P m = equation.m_numerator(b).over_series(equation.partial_m(b), length);
  return {m, equation.b_at(m, P(1))};
}

}  // namespace rmtcert::detail
