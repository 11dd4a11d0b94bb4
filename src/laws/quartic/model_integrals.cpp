// Integrals against the quartic's law, all in closed form.
#include "laws/quartic/formulas.hpp"
#include "laws/quartic/model.hpp"
#include "numeric/ball_polynomial.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

Rational real_coefficient(const Polynomial& p, long power) { return p.coefficient(power); }
Ball real_coefficient(const BallPolynomial& p, long power) { return p.coefficient(power).real(); }

/// k m_k is the coefficient of B^(k-1) in M'(B) Q(B)^k.
template <class T, class P>
PowerTable<T> moment_table(const QuarticEquation<P>& equation, long length) {
  const auto [m, q] = moment_series(equation, P::variable(), length + 1);
  const auto terms = [length](const P& series) {
    check_interrupt();
    std::vector<T> result;
    for (long power = 0; power < length; ++power) result.push_back(real_coefficient(series, power));
    return result;
  };
  return {terms(m.derivative()), terms(q)};
}

}  // namespace

Enclosure QuarticModel::enclose_cdf(const Real& x, int bits) const {
  const ComplexBall z(x.enclose(bits));
  const RootOutcome outcome = enclose_m(x, 0, z);
  if (const auto* cause = std::get_if<Unproved>(&outcome)) return Enclosure::unknown(describe(*cause));

  const QuarticEquation<Ball>& equation = data_->enclose(bits);
  const auto& m = std::get<ComplexBall>(outcome);
  const ComplexBall b = equation.b_at(m, data_->eta().enclose(bits) / z);
  if (m.is_real()) {
    const std::optional<Rational> cdf = cdf_at_real_root(*data_, m.real(), b.real());
    return cdf ? Enclosure::exactly(*cdf, bits) : Enclosure::unknown("the gap that holds x could not be identified");
  }
  if (!m.imag().is_negative()) return Enclosure::unknown(describe(Unproved::wrong_branch));
  return Enclosure::of(1 - phase_in_support(equation, m, b) / Ball::pi(bits));
}

Enclosure QuarticModel::enclose_moment(long order, int bits) const {
  // The exact series has about order^2 height bits. It is used while that costs about as much as the balls.
  constexpr long exact_bits_per_bit = 256;
  constexpr long bits_of_binomials = 4;  // what each order adds to the height, whatever the parameters
  const long exact_bits = order * order * (data_->height_bits() + bits_of_binomials);
  const long length = table_length(order);
  const auto exact = data_->exact();
  if (exact && data_->eta().exact() != nullptr && exact_bits <= exact_bits_per_bit * bits) {
    const auto& table =
        exact_moments_.get(length, [&] { return moment_table<Rational>(convert<Polynomial>(*exact), length); });
    return Enclosure::exactly(table.coefficient(order, order - 1) / order * pow(*data_->eta().exact(), order), bits);
  }
  const auto& table = moment_tables_.get(
      {length, bits}, [&] { return moment_table<Ball>(convert<BallPolynomial>(data_->enclose(bits)), length); });
  return Enclosure::of(table.coefficient(order, order - 1) / order * pow(data_->eta().enclose(bits), order));
}

Enclosure QuarticModel::enclose_logdet(const Real& gamma, int bits) const {
  const QuarticEquation<Ball>& equation = data_->enclose(bits);
  const Ball eta = data_->eta().enclose(bits);
  Ball m = -1;
  Ball b;
  if (gamma.is_zero()) {
    b = b_at_zero(bits);
  } else {
    const ComplexBall z(-gamma.enclose(bits));
    const RootOutcome outcome = enclose_m(0 - gamma, 0, z);
    if (const auto* cause = std::get_if<Unproved>(&outcome)) return Enclosure::unknown(describe(*cause));
    m = std::get<ComplexBall>(outcome).real();
    b = equation.b_at(m, eta / z.real());
  }
  Ball sum = log(eta);
  if (data_->chi() != 1) sum += (1 - 1 / equation.chi) * log(1 + equation.chi * m);
  // For a linear f with psi = 1, B tends to minus infinity, and log(1 - B) - log(-B) to zero.
  const bool b_diverges = gamma.is_zero() && data_->psi() == 1 && equation.delta.is_zero();
  return Enclosure::of(sum + (b_diverges ? m + m : regular_logdet(equation, m, b)));
}

}  // namespace rmtcert::detail
