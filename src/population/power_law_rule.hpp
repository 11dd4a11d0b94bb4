// A long power law as a list of a few hundred weighted nodes, for the fast arithmetic.
#pragma once

#include <optional>

#include "population/filter_spectrum.hpp"

namespace rmtcert::detail {

/// Proves:  for every kappa from `numbers().pole`, which is not negative, and for a <= 2 and k <= 4, the sum over the
///          nodes of weight lambda^a / (lambda + kappa)^k holds that over the power law if a >= 1. With each weight
///          times the node's entry of `powers()`, it holds the sum with the weights j^-decay if a <= 1.
/// Theorem: a rule for a power law (docs/proofs/fast-ridge.md). Every remainder is in the radii of the weights.
class PowerLawRule {
 public:
  /// The panels of a rule that reaches every kappa which a fit on this many samples needs. Nothing unless the spectrum
  /// is a whole power law, and much longer than the rule.
  [[nodiscard]] static std::optional<int> panels_for(const Spectrum& spectrum, const std::optional<Rational>& decay,
                                                     double samples);

  /// `panels` must come from `panels_for`.
  PowerLawRule(const Spectrum& spectrum, const std::optional<Rational>& decay, int panels);

  /// The weights are its multiplicities, and have either sign.
  [[nodiscard]] fast::SpectrumNumbers numbers() const {
    fast::SpectrumNumbers all = numbers_;
    all.eigenvalues = eigenvalues_.column();
    all.multiplicities = weights_.column();
    return all;
  }
  [[nodiscard]] fast::Column powers() const { return powers_.column(); }

 private:
  FastList eigenvalues_, weights_, powers_;
  fast::SpectrumNumbers numbers_;  ///< without its columns
};

}  // namespace rmtcert::detail
