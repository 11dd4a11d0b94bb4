#include "ridge/exact_curve.hpp"

#include <algorithm>
#include <map>

#include "population/dense/rational_matrix.hpp"
#include "population/dense/source.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

using Form = Target::Form;

constexpr std::size_t most_poles = 64;
constexpr long most_coefficient_bits = 1 << 17;

bool is_rational(const Target* target) {
  return target == nullptr || (target->vector.exact() != nullptr && target->total.exact() != nullptr);
}

/// `moment` is the sum of w_i / (lambda_i + kappa), where w_i is v_i in the power form and v_i^2 in the others.
/// `weight` is the sum of the w_i.
ExactCurve assemble(RationalFunction df1, const RationalFunction& moment, const Rational& weight,
                    const Target* target) {
  ExactCurve curve{.df1 = std::move(df1)};
  if (target == nullptr) return curve;
  const RationalFunction kappa = RationalFunction::variable();
  const RationalFunction second = Rational(-1) * kappa * moment.derivative();  // kappa sum of w_i / (...)^2
  curve.noise = target->noise_or_zero();
  curve.signal = target->form == Form::linear  ? kappa * kappa * (moment - second)
                 : target->form == Form::power ? kappa * second
                                               : *target->total.exact() - moment - second;
  curve.t2 = target->form == Form::linear  ? weight - kappa * (Rational(2) * moment - second)
             : target->form == Form::power ? moment - second
                                           : second / kappa;
  return curve;
}

}  // namespace

RationalFunction ExactCurve::df2() const { return df1 + RationalFunction::variable() * df1.derivative(); }

std::optional<ExactCurve> exact_curve_of(const Spectrum& spectrum, const Target* target) {
  const SpectrumData& data = spectrum.data();
  if (!is_rational(target) || (data.power_law() && data.summary().dimension > Spectrum::max_power_law_size))
    return std::nullopt;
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
  Rational weight;
  for (const auto& [eigenvalue, pole] : poles) {
    const Polynomial shifted = Polynomial::variable() + eigenvalue;
    df1 = df1 + RationalFunction(pole.count * eigenvalue, shifted);
    weight += pole.weight;
    moment = moment + RationalFunction(pole.weight, shifted);
  }
  return assemble(std::move(df1), moment, weight, target);
}

const Array* small_exact_matrix(const DenseCovariance& covariance, const Target* target) {
  const DenseSource& source = covariance.source();
  const std::size_t size = source.live().size();
  const bool is_small = size <= most_poles && static_cast<long>(size) * source.input_bits() <= most_coefficient_bits;
  return is_small && is_rational(target) ? source.exact() : nullptr;
}

std::optional<ExactCurve> exact_curve_of(const DenseCovariance& covariance, const Target* target) {
  const DenseSource& source = covariance.source();
  const std::vector<std::size_t>& live = source.live();
  const Array* entries = small_exact_matrix(covariance, target);
  if (entries == nullptr) return std::nullopt;
  RationalMatrix omega(*entries);

  // With chi = det(Omega + kappa), Tr (Omega + kappa)^-1 = chi' / chi, and adding v v^T to Omega multiplies chi by
  // 1 + v^T (Omega + kappa)^-1 v.
  const Polynomial kappa = Polynomial::variable();
  const Polynomial chi = omega.shifted_determinant();
  RationalFunction df1 = Rational(live.size()) - RationalFunction(kappa * chi.derivative(), chi);
  if (target == nullptr) return assemble(std::move(df1), {}, 0, target);

  const Array& v = *target->vector.exact();
  for (std::size_t i = 0; i < live.size(); ++i) {
    for (std::size_t j = 0; j < live.size(); ++j) omega.add(i, j, v[live[i]] * v[live[j]]);
  }
  const Polynomial updated = omega.shifted_determinant();
  Rational weight;
  for (std::size_t row = 0; row < v.size(); ++row) weight += v[row] * v[row];
  Rational dead_weight;
  for (const std::size_t row : source.dead()) dead_weight += v[row] * v[row];
  return assemble(std::move(df1), RationalFunction(updated - chi, chi) + RationalFunction(dead_weight, kappa), weight,
                  target);
}

RationalFunction exact_inverse_of(const DenseCovariance& covariance, std::size_t row, std::size_t column) {
  const std::vector<std::size_t>& live = covariance.source().live();
  const std::size_t i = std::ranges::find(live, row) - live.begin();
  const std::size_t j = std::ranges::find(live, column) - live.begin();
  if (std::max(i, j) == live.size()) return {row == column ? 1 : 0, Polynomial::variable()};
  RationalMatrix omega(*covariance.source().exact());
  const Polynomial chi = omega.shifted_determinant();
  omega.add(i, j, 1);
  return {omega.shifted_determinant() - chi, chi};
}

}  // namespace rmtcert::detail
