// The sums S(a, k) of spectral_sums.hpp with all weights 1, in exact arithmetic, for the questions that no
// precision settles. Their length grows with the number of distinct eigenvalues, so each has a budget.
#pragma once

#include <optional>

#include "numeric/polynomial.hpp"
#include "population/spectral_sums.hpp"

namespace rmtcert::detail {

/// Enough for a few seconds of work.
inline constexpr long exact_budget_bits = 1L << 22;

/// Empty at a pole, for irrational eigenvalues, and where the result could be much longer than the budget.
[[nodiscard]] std::optional<Rational> exact_sum(const Spectrum& spectrum, const Term& term, const Rational& kappa,
                                                long budget_bits = exact_budget_bits);

/// A rational function of kappa. The denominator vanishes at the poles alone, and the numerator at none.
struct Fraction {
  Polynomial numerator;
  Polynomial denominator;
};

/// Empty for irrational eigenvalues, and where all the coefficients together could be much longer than the budget.
[[nodiscard]] std::optional<Fraction> exact_fraction(const Spectrum& spectrum, const Term& term,
                                                     long budget_bits = 16 * exact_budget_bits);

}  // namespace rmtcert::detail
