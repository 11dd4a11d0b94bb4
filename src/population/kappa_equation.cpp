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

KappaRoot unknown_root(const std::string& reason) {
  const Enclosure unknown = Enclosure::unknown(reason);
  return {unknown, unknown, unknown, unknown, unknown};
}

KappaRoot exact_root(const Rational& kappa, const Rational& df1, const Rational& df2, const Real& n, int bits) {
  const auto complement = [&](const Rational& df) {
    const Real value = (n - df) / n;
    return value.exact() != nullptr ? Enclosure::exactly(*value.exact(), bits) : Enclosure::of(value.enclose(bits));
  };
  return {Enclosure::exactly(kappa, bits), Enclosure::exactly(df1, bits), Enclosure::exactly(df2, bits),
          complement(df2), complement(df1)};
}

/// The simplest rational in a ball, if a ball so narrow would seldom hold one so simple by chance.
std::optional<Rational> suspected_rational(const Ball& x) {
  constexpr long surprise_bits = 20;
  if (!x.is_positive()) return std::nullopt;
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
  if (kappa <= -*spectrum.data().summary().least.exact()) return std::nullopt;
  std::optional<ExactRidgeValues> values = exact_ridge_values(spectrum, n, kappa, budget_bits);
  return values && values->gamma == gamma && values->df2 < n ? values : std::nullopt;
}

/// Everything else, from an enclosure of a positive root.
KappaRoot complete_root(const SpectralSums& sums, const Ball& kappa, const Real& n, const Real& gamma, int bits) {
  if (!kappa.is_positive()) return unknown_root("kappa is too sensitive to its inputs for this precision");
  const bool is_rational = n.exact() != nullptr && gamma.exact() != nullptr;
  if (const auto candidate = is_rational ? suspected_rational(kappa) : std::nullopt) {
    if (const auto values = verify_exactly(sums.spectrum(), *n.exact(), *gamma.exact(), *candidate, 256L * bits)) {
      return exact_root(*candidate, values->df1, values->df2, n, bits);
    }
  }
  const Ball samples = n.enclose(bits);
  const std::vector<Ball> values = sums.enclose(kappa, {df1_term, df2_term, Term{1, 2}});
  const Ball ratio = gamma.enclose(bits) / kappa;
  KappaRoot root{Enclosure::of(kappa), Enclosure::of(values[0]), Enclosure::of(values[1]),
                 Enclosure::of(ratio + kappa * values[2] / samples), Enclosure::of(ratio)};
  if (gamma.is_zero()) {
    root.df1 = n.exact() != nullptr ? Enclosure::exactly(*n.exact(), bits) : Enclosure::of(samples);
    root.ratio = Enclosure::exactly(0, bits);
  }
  return root;
}

KappaRoot certify_at_point(const SpectralSums& sums, const Rational& n, const Rational& gamma, int bits) {
  const Rational& rank = sums.spectrum().rank();
  if (rank.is_zero() || (gamma.is_zero() && rank <= n)) return exact_root(gamma, rank, rank, n, bits);
  return complete_root(sums, enclose_positive_root(sums, n, gamma, bits), n, gamma, bits);
}

/// kappa rises with gamma and falls with n, and df1 and df2 fall with kappa, so two corners bound them all.
KappaRoot certify_over_box(const SpectralSums& sums, const Real& n, const Real& gamma, int bits) {
  const Ball samples = n.enclose(bits);
  const Ball ridge = gamma.enclose(bits);
  if (!samples.is_positive() || !ridge.is_finite()) return unknown_root("n or gamma is not known well enough");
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

/// -1, 0 or 1 where the sign is proved; 1 where it is not.
int sign_or_positive(const Real& x, int bits) {
  if (x.exact() != nullptr) return x.exact()->sign();
  return x.enclose(bits).is_negative() ? -1 : 1;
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
  if (sign_or_positive(n, bits) <= 0) throw InputError("`n` must be positive");
  if (sign_or_positive(gamma, bits) < 0) throw InputError("`gamma` must not be negative");
  if (!spectrum().negative_count().is_zero()) return certify_with_negatives(sums_, n, gamma, bits);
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

  // df2 can be rational where kappa is not. Right of the poles and of 0, the only root with df2 < n is kappa.
  const std::optional<Fraction> df2 = exact_fraction(spectrum(), df2_term);
  const Ball pole = -spectrum().data().summary().least.enclose(bits);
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
