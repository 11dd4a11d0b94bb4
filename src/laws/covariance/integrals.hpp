// Integrals of the law in closed form. The formulas are in docs/proofs/covariance.md.
#pragma once

#include "laws/covariance/root.hpp"
#include "laws/power_table.hpp"
#include "numeric/memo.hpp"

namespace rmtcert::detail::covariance {

/// The distribution function at x > 0, from the right root there.
[[nodiscard]] Enclosure cdf_from_root(const SampleEquation& sample, const Ball& x, const Root& root);

/// For gamma > 0, and for an exact 0 when there is no atom.
[[nodiscard]] Enclosure enclose_logdet(const SampleEquation& sample, const Real& gamma, int bits);

/// By Lagrange inversion, the moment of order k >= 1 is n / (p (k + 1)) times the coefficient of w^k in
/// (1 + sum over j >= 1 of w^j Tr Omega^j / n)^(k + 1). It is exact once its length is a small multiple of `bits`.
class Moments {
 public:
  /// Every call must be for the same sample.
  [[nodiscard]] Enclosure enclose(const SampleEquation& sample, long order, int bits) const;

 private:
  Memo<PowerTable<Rational>, long> exact_;               ///< by length
  Memo<PowerTable<Ball>, std::pair<long, int>> tables_;  ///< by length and precision
};

}  // namespace rmtcert::detail::covariance
