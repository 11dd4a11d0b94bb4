#include "population/kappa_equation.hpp"

#include <fmt/core.h>

#include "numeric/decimal.hpp"
#include "population/kappa_bounds.hpp"
#include "population/ridge_map.hpp"
#include "population/spectrum_data.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// A negative eigenvalue may be this fraction of the largest, which allows for rounding in single precision.
const Rational& rounding_level() {
  static const Rational level(1, 10'000);
  return level;
}

/// The pole that the root is right of: minus the least eigenvalue that is not zero, or 0 where they have no least.
Real last_pole_of(const Spectrum& spectrum) {
  const SpectrumSummary& summary = spectrum.data().summary();
  return Real(0) - (summary.negative_count.is_zero() ? summary.least_positive : summary.least);
}

/// The simplest rational in a ball, if a ball so narrow would seldom hold one so simple by chance.
std::optional<Rational> suspected_rational(const Ball& x) {
  constexpr long surprise_bits = 20;
  if (!x.is_nonzero()) return std::nullopt;
  const Rational lower = x.lower();
  const Rational upper = x.upper();
  Rational simplest;
  fmpq_simplest_between(simplest.get(), lower.get(), upper.get());
  const auto denominator_bits = static_cast<long>(fmpz_bits(fmpq_denref(simplest.get())));
  if (ldexp(upper - lower, 2 * denominator_bits + surprise_bits) > 1) return std::nullopt;
  return simplest;
}

/// The values at `kappa`, if that is exactly the root that the equation means.
std::optional<ExactRidgeValues> verify_exactly(const Spectrum& spectrum, const Rational& n, const Rational& gamma,
                                               const Rational& kappa, long budget_bits) {
  if (!spectrum.data().is_rational() || kappa <= *last_pole_of(spectrum).exact()) return std::nullopt;
  std::optional<ExactRidgeValues> values = exact_ridge_values(spectrum, n, kappa, budget_bits);
  return values && values->gamma == gamma && values->df2 < n ? values : std::nullopt;
}

/// Everything else, from an enclosure of a root other than 0.
KappaRoot complete_root(const SpectralSums& sums, const Ball& kappa, const Real& n, const Real& gamma, int bits) {
  if (!kappa.is_nonzero()) return unknown_root("kappa is too sensitive to its inputs for this precision");
  constexpr long exact_bits_per_bit = 256;  // keeps the exact test about as cheap as the search was
  const bool is_rational = n.exact() != nullptr && gamma.exact() != nullptr;
  if (const auto candidate = is_rational ? suspected_rational(kappa) : std::nullopt) {
    if (const auto values =
            verify_exactly(sums.spectrum(), *n.exact(), *gamma.exact(), *candidate, exact_bits_per_bit * bits)) {
      return exact_root(*candidate, values->df1, values->df2, n, bits);
    }
  }
  const std::vector<Ball> values = sums.enclose(kappa, {df1_term, df2_term, Term{1, 2}});
  return root_from_sums(kappa, values[0], values[1], kappa * values[2] / n.enclose(bits), n, gamma, bits);
}

KappaRoot certify_at_point(const SpectralSums& sums, const Rational& n, const Rational& gamma, int bits) {
  if (!sums.spectrum().data().has_rank_above(gamma.is_zero() ? n : 0))
    return exact_root(gamma, sums.spectrum().rank(), sums.spectrum().rank(), n, bits);
  return complete_root(sums, enclose_positive_root(sums, n, Ball(gamma, bits), bits), n, gamma, bits);
}

/// kappa rises with gamma and falls with n, and df1 and df2 fall with kappa, so two corners bound them all.
KappaRoot certify_over_box(const SpectralSums& sums, const Real& n, const Real& gamma, int bits) {
  const Ball samples = n.enclose(bits);
  const Ball ridge = gamma.enclose(bits);
  if (!samples.is_positive() || !ridge.is_finite()) return unknown_root("n or gamma is not known well enough");
  // A ridge that is only rounded needs one search, not two.
  if (n.exact() != nullptr && ridge.is_positive() && ridge.accurate_bits() > bits / 2 &&
      sums.spectrum().data().has_rank_above(0))
    return complete_root(sums, enclose_positive_root(sums, *n.exact(), ridge, bits), n, gamma, bits);
  const Rational fewest = n.exact() != nullptr ? *n.exact() : samples.lower();
  const Rational most = n.exact() != nullptr ? *n.exact() : samples.upper();
  const KappaRoot low = certify_at_point(sums, most, std::max(ridge.lower(), Rational()), bits);
  const KappaRoot high = certify_at_point(sums, fewest, ridge.upper(), bits);
  if (!low.kappa.ball.is_finite()) return low;
  if (!high.kappa.ball.is_finite()) return high;
  if (high.kappa.ball.is_zero()) return exact_root(0, sums.spectrum().rank(), sums.spectrum().rank(), n, bits);

  const Ball kappa = hull(low.kappa.ball, high.kappa.ball);
  const Ball df1 = hull(low.df1.ball, high.df1.ball);
  const Ball df2 = hull(low.df2.ball, high.df2.ball);
  Ball ratio = intersection(1 - df1 / samples, ridge / kappa);
  Ball slope = intersection(1 - df2 / samples, ratio + kappa * sums.enclose(kappa, {Term{1, 2}})[0] / samples);
  if (n.exact() != nullptr) {
    ratio = hull(low.ratio.ball, high.ratio.ball);
    slope = hull(low.slope.ball, high.slope.ball);
  }
  return {Enclosure::of(kappa), Enclosure::of(df1), Enclosure::of(df2), Enclosure::of(slope), Enclosure::of(ratio)};
}

KappaRoot certify_with_negatives(const SpectralSums& sums, const Real& n, const Real& gamma, int bits) {
  const RootPastPole root = certify_root_past_pole(sums, n, gamma, bits);
  if (root.exists == Truth::yes) return complete_root(sums, root.kappa, n, gamma, bits);
  const std::string negatives = describe_negatives(sums.spectrum());
  if (root.exists == Truth::unknown) {
    return unknown_root(
        fmt::format("{}, and no root was proved right of the poles with df2 < n; {}", negatives, negatives_advice));
  }
  const auto text = [](const Real& x) {
    return to_significant(x.exact() != nullptr ? *x.exact() : x.enclose(Ball::default_bits).midpoint().lower(), 6);
  };
  throw InputError(fmt::format("`eigenvalues`: {}, which leaves kappa no valid root at n = {}, gamma = {}; {}",
                               negatives, text(n), text(gamma), negatives_advice));
}

/// For a negative ridge, and no negative eigenvalue.
KappaRoot certify_below_zero(const SpectralSums& sums, const Real& n, const Real& gamma, int bits) {
  const Spectrum& spectrum = sums.spectrum();
  const RidgeMap map(sums, n, bits);
  const Ball ridge = gamma.enclose(bits);
  if (!map.n().is_positive() || !ridge.is_finite()) return unknown_root("n or gamma is not known well enough");
  if (!spectrum.data().has_rank_above(0)) return complete_root(sums, ridge, n, gamma, bits);
  const KappaRoot ridgeless = certify_at_point(sums, n.exact() != nullptr ? *n.exact() : map.n().lower(), 0, bits);
  if (!ridgeless.kappa.ball.is_finite()) return ridgeless;
  // Below the rank, df2 < n needs kappa > 0.
  const bool is_positive = spectrum.data().has_rank_above(n.exact() != nullptr ? *n.exact() : map.n().upper());
  const Ball pole = is_positive ? Ball::zero(bits) : last_pole_of(spectrum).enclose(bits);
  const RootPastPole root = certify_negative_ridge(map, map.n(), ridge, pole, ridgeless.kappa.ball);
  if (root.exists == Truth::yes) return complete_root(sums, root.kappa, n, gamma, bits);

  // At the least ridge the root is double, so the search ends with half the bits; a third is safe.
  const auto kappa = suspected_rational(root.bound.widened(ldexp(root.bound, -bits / 3)));
  if (kappa && n.exact() != nullptr && gamma.exact() != nullptr && is_less(pole, Ball(*kappa, bits)) == Truth::yes) {
    const std::optional<ExactRidgeValues> values = exact_ridge_values(spectrum, *n.exact(), *kappa);
    if (values && values->gamma == *gamma.exact() && values->df2 == *n.exact())
      return exact_root(*kappa, values->df1, values->df2, n, bits);
  }
  return unknown_root("gamma could not be told from the least ridge that has a root");
}

}  // namespace

KappaEquation::KappaEquation(Spectrum spectrum) : sums_(std::move(spectrum)) {
  if (this->spectrum().negative_count().is_zero()) return;
  const SpectrumSummary& summary = this->spectrum().data().summary();
  if (-*summary.least.exact() > rounding_level() * *summary.greatest.exact()) {
    throw InputError(fmt::format("`eigenvalues`: {}, which is too much for rounding error: this is no covariance; {}",
                                 describe_negatives(this->spectrum()), negatives_advice));
  }
}

KappaRoot KappaEquation::certify(const Real& n, const Real& gamma, int bits) const {
  if (n.is_zero() || n.enclose(bits).is_negative()) throw InputError("`n` must be positive");
  if (!spectrum().negative_count().is_zero()) return certify_with_negatives(sums_, n, gamma, bits);
  if (is_negative_ridge(gamma, bits)) return certify_below_zero(sums_, n, gamma, bits);
  if (n.exact() == nullptr || gamma.exact() == nullptr) return certify_over_box(sums_, n, gamma, bits);
  return certify_at_point(sums_, *n.exact(), *gamma.exact(), bits);
}

bool KappaEquation::equals(const Rational& n, const Rational& gamma, KappaField field, const Rational& candidate,
                           int bits) const {
  const KappaRoot root = certify(n, gamma, bits);
  const Enclosure& known = field == KappaField::kappa ? root.kappa : (field == KappaField::df1 ? root.df1 : root.df2);
  if (known.exact) return *known.exact == candidate;
  const auto is_root = [&](const Rational& kappa) {
    return verify_exactly(spectrum(), n, gamma, kappa, exact_budget_bits).has_value();
  };
  if (field == KappaField::kappa) return is_root(candidate);
  if (field == KappaField::df1) return candidate != n && is_root(gamma * n / (n - candidate));

  // df2 can be rational where kappa is not. Right of the poles, the only root with df2 < n is kappa.
  const std::optional<Fraction> df2 = exact_fraction(spectrum(), df2_term);
  const Ball pole = last_pole_of(spectrum()).enclose(bits);
  if (!df2 || candidate >= n || is_less(pole, root.kappa.ball) != Truth::yes) return false;
  const Polynomial equation = ridge_polynomial(*exact_fraction(spectrum(), df1_term), n, gamma);
  return has_root_in(gcd(equation, df2->numerator - df2->denominator * candidate), root.kappa.ball);
}

long KappaEquation::input_bits() const { return 2 * spectrum().data().summary().height_bits; }

std::vector<std::string> KappaEquation::notes() const {
  if (spectrum().negative_count().is_zero()) return {};
  return {describe_negatives(spectrum()) +
          ". Nothing is clipped: kappa is the root that lies right of every pole and has df2 < n."};
}

}  // namespace rmtcert::detail
