// The certified root of kappa = gamma + kappa df1(kappa) / n, where df_k = sum of (lambda_i / (lambda_i + kappa))^k.
// It is the root right of every pole with df2 < n, or at gamma = 0 its limit. See
// docs/proofs/kappa.md.
#pragma once

#include <string>

#include "population/kappa_root.hpp"
#include "population/spectral_sums.hpp"

namespace rmtcert::detail {

/// In the order of the fields of the `kappa` quantity.
enum class KappaField { kappa, df1, df2 };

/// Copies are cheap and share their sums. Safe on several threads.
class KappaEquation {
 public:
  /// Throws InputError if an eigenvalue is negative by more than rounding can explain.
  explicit KappaEquation(Spectrum spectrum);

  /// Proves:  each enclosure holds its quantity, for every point of n and gamma.
  /// Throws InputError unless n > 0, and where a negative eigenvalue or ridge is proved to leave no root.
  [[nodiscard]] KappaRoot certify(const Real& n, const Real& gamma, int bits) const;
  /// True only if the field is proved to equal `candidate`.
  [[nodiscard]] bool equals(const Rational& n, const Rational& gamma, KappaField field, const Rational& candidate,
                            int bits) const;

  /// The length of the eigenvalues and multiplicities, for Problem::input_bits.
  [[nodiscard]] long input_bits() const;
  /// Remarks that every output must state: that there are negative eigenvalues, and which root is meant then.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// The sums with all weights 1.
  [[nodiscard]] const SpectralSums& sums() const { return sums_; }
  [[nodiscard]] const Spectrum& spectrum() const { return sums_.spectrum(); }

 private:
  SpectralSums sums_;
};

}  // namespace rmtcert::detail
