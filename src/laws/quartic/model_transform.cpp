// The Stieltjes transform of the quartic's law.
#include "laws/quartic/model.hpp"
#include "numeric/ball_polynomial.hpp"

namespace rmtcert::detail {

RootOutcome QuarticModel::enclose_m(const Real& x, const Rational& imag, const ComplexBall& z) const {
  const int bits = z.bits();
  const QuarticEquation<Ball>& equation = data_->enclose(bits);
  const Ball eta = data_->eta().enclose(bits);
  if (!eta.is_positive()) return Unproved::no_guess;
  const ComplexBall in_units = z / eta;

  RootOutcome outcome = enclose_quartic_root(equation, in_units);
  if (std::holds_alternative<ComplexBall>(outcome)) return outcome;
  if (x.is_interval() && z.is_nonzero()) {
    // The middle may be all but on the edge, so it gets the precision to be told from it.
    const ComplexBall middle(z.real().midpoint().at_bits(3 * bits), Ball(imag, 3 * bits));
    const RootOutcome known = enclose_m(middle.real().lower(), imag, middle);
    if (const auto* m = std::get_if<ComplexBall>(&known)) return enclose_quartic_range(equation, in_units, *m);
  } else if (imag.is_zero()) {
    if (const std::optional<Ball> m = m_on_edge(x, bits)) return ComplexBall(*m);
  }
  return outcome;
}

Ball QuarticModel::b_at_zero(int bits) const {
  // M(B) = -1 is c0 + c1 B + c2 B^2 = 0 with c0 > 0 >= c2. This form of its negative root holds at c2 = 0.
  const auto equation = convert<BallPolynomial>(data_->enclose(bits));
  const BallPolynomial p =
      equation.m_numerator(BallPolynomial::variable()) + equation.partial_m(BallPolynomial::variable());
  const auto c = [&](long power) { return p.coefficient(power).real(); };
  return -2 * c(0) / (c(1) + sqrt(c(1) * c(1) - 4 * c(0) * c(2)));
}

Transform QuarticModel::enclose_stieltjes(const Real& x, const Rational& imag, int bits) const {
  if (x.is_zero() && imag.is_zero()) {
    return {ComplexBall(b_at_zero(bits) / (Ball(1 - data_->chi(), bits) * data_->eta().enclose(bits)))};
  }
  const ComplexBall z(x.enclose(bits), Ball(imag, bits));
  const RootOutcome outcome = enclose_m(x, imag, z);
  if (const auto* m = std::get_if<ComplexBall>(&outcome)) return {(1 + *m) / z};
  return {.reason = describe(std::get<Unproved>(outcome))};
}

std::optional<ComplexBall> QuarticModel::enclose_nearby(const ComplexBall& z, const Ball& factor) const {
  const int bits = z.bits();
  const auto& [chi, psi, delta, zeta] = data_->enclose(bits);
  const Ball quotient = factor * factor;
  const Ball gain = stays_linear() ? Ball() : zeta * (quotient - 1);
  const QuarticEquation<Ball> equation{chi * quotient, psi * factor, delta - gain, zeta + gain};
  const Ball eta = data_->eta().enclose(bits) * factor;
  if (!eta.is_positive()) return std::nullopt;

  // The middle may be all but on an edge, so it gets the precision to be told from it.
  const ComplexBall middle = z.midpoint().at_bits(3 * bits);
  const RootOutcome known = enclose_m(middle.real().lower(), middle.imag().lower(), middle);
  const auto* centre = std::get_if<ComplexBall>(&known);
  if (centre == nullptr) return std::nullopt;
  const RootOutcome outcome = certify_quartic_root(equation, z / eta, centre->at_bits(bits));
  const auto* m = std::get_if<ComplexBall>(&outcome);
  return (1 + (m != nullptr ? *m : enclose_quartic_range(equation, z / eta, *centre))) / z;
}

bool QuarticModel::stieltjes_equals(const Rational& x, const Rational& imag, Part part, const Rational& candidate,
                                    int bits) const {
  const auto exact = data_->exact();
  const ComplexBall g = enclose_stieltjes(x, imag, bits).g;
  if (!exact || data_->eta().exact() == nullptr || !g.is_finite()) return false;
  const Rational& eta = *data_->eta().exact();
  if (imag.is_zero() && part == Part::real) {
    if (x.is_zero()) {
      const Rational b = candidate * eta * (1 - exact->chi);
      return b < 0 && (exact->m_numerator(b) + exact->partial_m(b)).is_zero();
    }
    if (const auto point = edges_->multiple_root_at(x / eta)) return x * candidate == 1 + point->m;
  }
  if (x.is_zero() && imag.is_zero()) return candidate.is_zero();

  // Some root has this part equal to the candidate, and the other part within the enclosure of G ...
  const Polynomial y = Polynomial::variable();
  const ComplexPolynomial on_line =
      part == Part::real ? ComplexPolynomial(candidate, y) : ComplexPolynomial(y, candidate);
  const Rational scale = eta / (x * x + imag * imag);
  const ComplexPolynomial f = convert<ComplexPolynomial>(convert<Polynomial>(*exact))
                                  .value_at(ComplexPolynomial(x, imag) * on_line - ComplexPolynomial(1),
                                            ComplexPolynomial(x * scale, -imag * scale));
  if (!(part == Part::real ? g.real() : g.imag()).contains(candidate)) return false;
  if (!has_root_in(gcd(f.real, f.imag), part == Part::real ? g.imag() : g.real())) return false;
  // ... and that enclosure holds only one root, since the derivative does not vanish on it.
  const ComplexBall z(Ball(x, bits), Ball(imag, bits));
  return data_->enclose(bits).slope_at(z * g - 1, Ball(eta, bits) / z).is_nonzero();
}

const LawFilter* QuarticModel::filter() const {
  return &filter_.get(0, [&] { return LawFilter::of_quartic(*data_); });
}

/// As published: P = 1 + (eta - zeta) A + zeta A / (1 - zeta A), where G = psi P / z + (1 - psi) / z and
/// A = (1 + (P - 1) phi)(1 + (P - 1) psi) / (z psi). Its residual is -F / (psi dF/dM).
ComplexBall QuarticModel::residual(const ComplexBall& z, const ComplexBall& g) const {
  const QuarticEquation<Ball>& equation = data_->enclose(z.bits());
  const ComplexBall m = z * g - 1;
  // B = (1 + M)(1 + chi M) / z, in the form that holds at z = 0.
  const ComplexBall b = g * (1 + equation.chi * m) * data_->eta().enclose(z.bits());
  return -equation.residual(m, m + equation.psi, b) / (equation.psi * equation.partial_m(b));
}

std::vector<std::complex<double>> QuarticModel::estimate_roots(const ComplexBall& z) const {
  std::vector<std::complex<double>> roots;
  if (!z.is_nonzero()) return roots;
  const BallPolynomial f =
      convert<BallPolynomial>(data_->enclose(z.bits()))
          .value_at(BallPolynomial::variable(), BallPolynomial(data_->eta().enclose(z.bits()) / z));
  for (const ComplexBall& m : f.estimate_roots()) {
    const ComplexBall g = (1 + m) / z;
    roots.emplace_back(g.real().approximate(), g.imag().approximate());
  }
  return roots;
}

std::vector<std::shared_ptr<const LawModel>> QuarticModel::with_inverted_ratios() const {
  const auto& [phi, psi] = shape_;
  std::vector<std::shared_ptr<const LawModel>> models;
  for (const Shape& shape : {Shape{1 / phi, psi}, Shape{phi, 1 / psi}, Shape{1 / phi, 1 / psi}, Shape{psi, phi}}) {
    if (shape.phi != phi || shape.psi != psi) models.push_back(std::make_shared<QuarticModel>(shape, constants_));
  }
  return models;
}

}  // namespace rmtcert::detail
