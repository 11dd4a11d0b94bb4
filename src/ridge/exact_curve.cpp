#include "ridge/exact_curve.hpp"

#include <flint/fmpq_mat.h>

#include <algorithm>
#include <map>

#include "population/dense/source.hpp"

namespace rmtcert::detail {
namespace {

using Form = Target::Form;

constexpr std::size_t most_poles = 64;
constexpr long most_coefficient_bits = 1 << 17;

bool is_rational(const Target* target) {
  return target == nullptr || (target->vector.exact() != nullptr && target->total.exact() != nullptr);
}

/// `moment` is the sum of w_i / (lambda_i + kappa), where w_i is v_i in the power form and v_i^2 in the others.
ExactCurve assemble(RationalFunction df1, const RationalFunction& moment, const Target* target) {
  ExactCurve curve{.df1 = std::move(df1)};
  if (target == nullptr) return curve;
  const RationalFunction kappa = RationalFunction::variable();
  const RationalFunction second = Rational(-1) * kappa * moment.derivative();  // kappa sum of w_i / (...)^2
  curve.noise = target->noise_or_zero();
  curve.signal = target->form == Form::linear  ? kappa * kappa * (moment - second)
                 : target->form == Form::power ? kappa * second
                                               : *target->total.exact() - moment - second;
  return curve;
}

/// det(kappa + M), where M has these entries.
template <class Entry>
Polynomial shifted_determinant(std::size_t size, Entry entry) {
  const auto order = static_cast<slong>(size);
  fmpq_mat_t negated;
  fmpq_mat_init(negated, order, order);
  for (slong i = 0; i < order; ++i) {
    for (slong j = 0; j < order; ++j) fmpq_neg(fmpq_mat_entry(negated, i, j), entry(i, j).get());
  }
  Polynomial determinant;
  fmpq_mat_charpoly(determinant.get(), negated);
  fmpq_mat_clear(negated);
  return determinant;
}

}  // namespace

RationalFunction ExactCurve::df2() const { return df1 + RationalFunction::variable() * df1.derivative(); }

std::optional<ExactCurve> exact_curve_of(const Spectrum& spectrum, const Target* target) {
  if (!is_rational(target)) return std::nullopt;
  struct Pole {
    Rational count;
    Rational weight;
  };
  std::map<Rational, Pole> poles;
  long bits = 0;
  for (std::size_t entry = 0; entry < spectrum.size(); ++entry) {
    const Real eigenvalue = spectrum.eigenvalue(entry);
    if (eigenvalue.exact() == nullptr) return std::nullopt;
    const auto [found, is_new] = poles.try_emplace(*eigenvalue.exact());
    if (is_new) bits += eigenvalue.height_bits();
    if (poles.size() > most_poles || bits > most_coefficient_bits) return std::nullopt;
    const Rational count = spectrum.multiplicity(entry);
    found->second.count += count;
    if (target == nullptr) continue;
    const Rational value = (*target->vector.exact())[entry];
    found->second.weight += count * (target->form == Form::power ? value : value * value);
    if (found->second.weight.height_bits() > most_coefficient_bits) return std::nullopt;
  }

  RationalFunction df1;
  RationalFunction moment;
  for (const auto& [eigenvalue, pole] : poles) {
    const Polynomial shifted = Polynomial::variable() + eigenvalue;
    df1 = df1 + RationalFunction(pole.count * eigenvalue, shifted);
    moment = moment + RationalFunction(pole.weight, shifted);
  }
  return assemble(std::move(df1), moment, target);
}

std::optional<ExactCurve> exact_curve_of(const DenseCovariance& covariance, const Target* target) {
  const DenseSource& source = covariance.source();
  const std::vector<std::size_t>& live = source.live();
  if (!is_rational(target) || live.size() > most_poles) return std::nullopt;
  if (static_cast<long>(live.size()) * source.input_bits() > most_coefficient_bits) return std::nullopt;
  const Array* omega = source.exact();
  if (omega == nullptr) return std::nullopt;

  // With chi = det(Omega + kappa), Tr (Omega + kappa)^-1 = chi' / chi, and adding v v^T to Omega multiplies chi by
  // 1 + v^T (Omega + kappa)^-1 v.
  const Polynomial kappa = Polynomial::variable();
  const Polynomial chi = shifted_determinant(live.size(), [&](auto i, auto j) { return (*omega)(i, j); });
  RationalFunction df1 = Rational(live.size()) - RationalFunction(kappa * chi.derivative(), chi);
  if (target == nullptr) return assemble(std::move(df1), {}, target);

  const Array& v = *target->vector.exact();
  const Polynomial updated =
      shifted_determinant(live.size(), [&](auto i, auto j) { return (*omega)(i, j) + v[live[i]] * v[live[j]]; });
  Rational dead_weight;
  for (const std::size_t row : source.dead()) dead_weight += v[row] * v[row];
  return assemble(std::move(df1), RationalFunction(updated - chi, chi) + RationalFunction(dead_weight, kappa), target);
}

RationalFunction exact_inverse_of(const DenseCovariance& covariance, std::size_t row, std::size_t column) {
  const std::vector<std::size_t>& live = covariance.source().live();
  if (!std::binary_search(live.begin(), live.end(), row)) return {row == column ? 1 : 0, Polynomial::variable()};
  const Array& omega = *covariance.source().exact();
  const Polynomial chi = shifted_determinant(live.size(), [&](auto i, auto j) { return omega(i, j); });
  const Polynomial updated = shifted_determinant(
      live.size(), [&](auto i, auto j) { return omega(i, j) + (live[i] == row && live[j] == column ? 1 : 0); });
  return {updated - chi, chi};
}

}  // namespace rmtcert::detail
