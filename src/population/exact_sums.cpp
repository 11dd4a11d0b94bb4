#include "population/exact_sums.hpp"

#include "numeric/supervision.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

Fraction operator+(const Fraction& a, const Fraction& b) {
  return {a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator};
}

/// Rules out a long power law without listing it.
bool may_be_exact(const Spectrum& spectrum, long budget_bits) {
  const SpectrumData& data = spectrum.data();
  return data.is_rational() && !(data.power_law() && data.has_rank_above(budget_bits / data.summary().height_bits));
}

/// Adds by halves, so that long operands meet seldom. `share` takes an eigenvalue and its weight m lambda^a.
template <class Share>
auto sum_over(const Spectrum& spectrum, std::span<const EigenvalueGroup> groups, const Term& term, const Share& share)
    -> decltype(share(Rational(), Rational())) {
  check_interrupt();
  if (groups.size() == 1) {
    const Rational eigenvalue = *spectrum.eigenvalue(groups[0].entry).exact();
    return share(eigenvalue, groups[0].multiplicity * pow(eigenvalue, term.lambda_power));
  }
  const std::size_t half = groups.size() / 2;
  return sum_over(spectrum, groups.first(half), term, share) + sum_over(spectrum, groups.subspan(half), term, share);
}

}  // namespace

std::optional<Rational> exact_sum(const Spectrum& spectrum, const Term& term, const Rational& kappa, long budget_bits) {
  if (!may_be_exact(spectrum, budget_bits)) return std::nullopt;
  const std::vector<EigenvalueGroup>& groups = spectrum.data().groups();
  if (groups.empty()) return Rational();
  const long length = spectrum.data().summary().height_bits + kappa.height_bits();
  if (static_cast<long>(groups.size()) > budget_bits / length) return std::nullopt;
  bool is_pole = false;
  Rational sum = sum_over(spectrum, groups, term, [&](const Rational& eigenvalue, const Rational& weight) {
    const Rational shifted = eigenvalue + kappa;
    is_pole = is_pole || shifted.is_zero();
    return is_pole ? Rational() : weight / pow(shifted, term.order);
  });
  return is_pole ? std::nullopt : std::optional(std::move(sum));
}

std::optional<Fraction> exact_fraction(const Spectrum& spectrum, const Term& term, long budget_bits) {
  if (!may_be_exact(spectrum, budget_bits)) return std::nullopt;
  const std::vector<EigenvalueGroup>& groups = spectrum.data().groups();
  if (groups.empty()) return Fraction{0, 1};
  const long degree = static_cast<long>(groups.size()) * term.order;
  if (degree > budget_bits / spectrum.data().summary().height_bits / degree) return std::nullopt;
  return sum_over(spectrum, groups, term, [&](const Rational& eigenvalue, const Rational& weight) {
    Fraction share{weight, 1};
    for (int k = 0; k < term.order; ++k) share.denominator = share.denominator * (Polynomial::variable() + eigenvalue);
    return share;
  });
}

}  // namespace rmtcert::detail
