// Integrals of the law in closed form. The formulas are in docs/covariance.md.
#pragma once

#include "laws/covariance/root.hpp"

namespace rmtcert::detail::covariance {

/// The distribution function at x > 0, from the right root there.
[[nodiscard]] Enclosure cdf_from_root(const Sample& sample, const Ball& x, const Root& root);

/// For gamma > 0, and for an exact 0 when there is no atom.
[[nodiscard]] Enclosure enclose_logdet(const Sample& sample, const Real& gamma, int bits);

/// By Lagrange inversion, the moment of order k >= 1 is n / (p (k + 1)) times the coefficient of w^k in
/// (1 + sum over j >= 1 of w^j Tr Omega^j / n)^(k + 1). It is exact once its length is a small multiple of `bits`.
[[nodiscard]] Enclosure enclose_moment(const Sample& sample, long order, int bits);

}  // namespace rmtcert::detail::covariance
