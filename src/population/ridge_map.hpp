// The kappa equation solved for the ridge: gamma(kappa) = kappa (1 - df1(kappa) / n). Ridge regression inverts
// it at gamma >= 0, and the sample covariance law at gamma = -z.
#pragma once

#include <optional>

#include "numeric/ball_bounds.hpp"
#include "population/exact_sums.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {

inline constexpr Term df1_term{1, 1};
inline constexpr Term df2_term{2, 2};

/// gamma and its derivative on a ball of kappa. B is Ball or ComplexBall.
template <class B>
struct RidgeValues {
  B ratio;               ///< 1 - df1 / n
  B spread;              ///< (df1 - df2) / n
  std::vector<B> extra;  ///< the sums that were asked for besides

  /// 1 - df2 / n, the derivative of gamma.
  [[nodiscard]] B slope() const { return ratio + spread; }
};

class RidgeMap {
 public:
  /// `sums` has all weights 1, and must outlive the map.
  RidgeMap(const SpectralSums& sums, const Real& n, int bits)
      : sums_(sums),
        n_(n.enclose(bits)),
        excess_(sums.spectrum().data().has_endless_rank() ? Ball::indeterminate()
                                                          : (n - sums.spectrum().rank()).enclose(bits)),
        counts_from_rank_(excess_.is_finite() && !(n_ + excess_).is_negative()) {}

  [[nodiscard]] const Ball& n() const { return n_; }
  /// n - rank.
  [[nodiscard]] const Ball& excess() const { return excess_; }

  /// Where n is near the rank or above it, n - df1 is taken as n - rank + kappa S(0, 1), which does not cancel
  /// as kappa tends to 0.
  template <class B>
  [[nodiscard]] RidgeValues<B> operator()(const B& kappa, std::vector<Term> extra = {}) const {
    const std::size_t count = extra.size();
    extra.insert(extra.end(), {counts_from_rank_ ? Term{0, 1} : df1_term, Term{1, 2}});
    std::vector<B> sums = sums_.enclose(kappa, extra);
    B ratio = (counts_from_rank_ ? excess_ + kappa * sums[count] : n_ - sums[count]) / n_;
    B spread = kappa * sums[count + 1] / n_;
    sums.resize(count);
    return {std::move(ratio), std::move(spread), std::move(sums)};
  }

 private:
  const SpectralSums& sums_;
  Ball n_;
  Ball excess_;
  bool counts_from_rank_;
};

/// A rational point of the map.
struct ExactRidgeValues {
  Rational gamma;
  Rational df1;
  Rational df2;
};

/// Empty where `exact_sum` is.
[[nodiscard]] inline std::optional<ExactRidgeValues> exact_ridge_values(const Spectrum& spectrum, const Rational& n,
                                                                        const Rational& kappa,
                                                                        long budget_bits = exact_budget_bits) {
  const std::optional<Rational> df1 = exact_sum(spectrum, df1_term, kappa, budget_bits);
  if (!df1) return std::nullopt;
  return ExactRidgeValues{kappa * (1 - *df1 / n), *df1, *exact_sum(spectrum, df2_term, kappa, budget_bits)};
}

/// The polynomial whose roots are those of gamma(kappa) = `gamma`, given df1 as a fraction.
[[nodiscard]] inline Polynomial ridge_polynomial(const Fraction& df1, const Rational& n, const Rational& gamma) {
  const Polynomial kappa = Polynomial::variable();
  return (kappa - gamma) * df1.denominator * n - kappa * df1.numerator;
}

/// Ascending precisions that end at `bits`, each about twice the last: a root found at one starts the next.
[[nodiscard]] inline std::vector<int> precision_ladder(int bits) {
  constexpr int single_step_bits = 256;
  constexpr int overlap_bits = 16;  // lets one Newton step finish the next rung
  std::vector<int> ladder{bits};
  while (ladder.front() > single_step_bits) ladder.insert(ladder.begin(), ladder.front() / 2 + overlap_bits);
  return ladder;
}

}  // namespace rmtcert::detail
