// What one attempt proves about the root of a kappa equation, whatever the population.
#pragma once

#include "rmtcert/numeric/value.hpp"

namespace rmtcert::detail {

/// Where the attempt fails, each enclosure is unknown and has the reason. If `kappa.exact` is set, so are the others'.
struct KappaRoot {
  Enclosure kappa;
  Enclosure df1;
  Enclosure df2;
  Enclosure slope;  ///< D = 1 - df2 / n, the derivative of gamma in kappa, computed without cancellation
  Enclosure ratio;  ///< gamma / kappa = 1 - df1 / n, likewise; the second form defines it where kappa = 0
};

[[nodiscard]] inline KappaRoot unknown_root(const std::string& reason) {
  const Enclosure unknown = Enclosure::unknown(reason);
  return {unknown, unknown, unknown, unknown, unknown};
}

[[nodiscard]] inline KappaRoot exact_root(const Rational& kappa, const Rational& df1, const Rational& df2,
                                          const Real& n, int bits) {
  return {Enclosure::exactly(kappa, bits), Enclosure::exactly(df1, bits), Enclosure::exactly(df2, bits),
          Enclosure::of((n - df2) / n, bits), Enclosure::of((n - df1) / n, bits)};
}

/// From a ball that holds a root other than 0, and the sums on it. `spread` is (df1 - df2) / n.
[[nodiscard]] inline KappaRoot root_from_sums(const Ball& kappa, const Ball& df1, const Ball& df2, const Ball& spread,
                                              const Real& n, const Real& gamma, int bits) {
  const Enclosure ratio = gamma.is_zero() ? Enclosure::exactly(0, bits) : Enclosure::of(gamma.enclose(bits) / kappa);
  return {Enclosure::of(kappa), gamma.is_zero() ? Enclosure::of(n, bits) : Enclosure::of(df1), Enclosure::of(df2),
          Enclosure::of(ratio.ball + spread), ratio};
}

/// Proved negative. A ridge of unknown sign is taken not to be, and gamma_of sees to it that it is not.
[[nodiscard]] inline bool is_negative_ridge(const Real& gamma, int bits) {
  if (gamma.exact() != nullptr) return gamma.exact()->sign() < 0;
  return gamma.enclose(Ball::default_bits).is_negative() || gamma.enclose(bits).is_negative();
}

}  // namespace rmtcert::detail
