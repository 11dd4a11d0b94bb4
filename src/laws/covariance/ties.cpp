#include "laws/covariance/ties.hpp"

namespace rmtcert::detail::covariance {
namespace {

/// A real G determines a rational kappa, which is the right root if it is a root with df2 <= n.
bool real_value_equals(const SampleEquation& sample, const Rational& x, const Rational& g) {
  if (x.is_zero()) {
    // G(0) = -S(0, 1) / (p (1 - p / n)), at kappa = 0.
    return sample.p() < sample.n() && sample.rank() == sample.p() &&
           exact_sum(sample.spectrum(), Term{0, 1}, 0) == g * sample.p() * (sample.p() / sample.n() - 1);
  }
  const Rational denominator = sample.p() - sample.n() - sample.p() * x * g;
  if (denominator.is_zero()) return false;
  const auto values = exact_ridge_values(sample.spectrum(), sample.n(), x * sample.n() / denominator);
  return values && values->gamma == -x && values->df2 <= sample.n();
}

/// p(1 / w) w^degree.
ComplexPolynomial reversed_at(const Polynomial& p, long degree, const ComplexPolynomial& w) {
  ComplexPolynomial result{0, 0};
  for (long power = 0; power <= degree; ++power) result = result * w + ComplexPolynomial{p.coefficient(power), 0};
  return result;
}

/// With one part of G fixed, w = 1 / kappa runs along a line as the other part t varies, and the equation is two
/// real polynomials in t. A common root at which Im w > 0 is the right root.
bool part_equals(const SampleEquation& sample, const Rational& x, const Rational& imag, Part part,
                 const Rational& candidate, const Ball& other_part) {
  const std::optional<Fraction> df1 = exact_fraction(sample.spectrum(), df1_term, exact_budget_bits);
  if (!df1) return false;
  const Rational pole = (sample.p() / sample.n() - 1) / (x * x + imag * imag);
  const Polynomial t = Polynomial::variable();
  const ComplexPolynomial g = part == Part::real ? ComplexPolynomial{candidate, t} : ComplexPolynomial{t, candidate};
  const ComplexPolynomial w =
      ComplexPolynomial{pole * x, -pole * imag} - g * ComplexPolynomial{sample.p() / sample.n(), 0};
  if (!w.imag(other_part).is_positive()) return false;
  const long degree = df1->denominator.degree() + 1;
  const ComplexPolynomial equation = reversed_at(ridge_polynomial(*df1, sample.n(), -x), degree, w) +
                                     ComplexPolynomial{0, imag * sample.n()} * reversed_at(df1->denominator, degree, w);
  return has_root_in(gcd(equation.real, equation.imag), other_part);
}

}  // namespace

bool stieltjes_equals(const SampleEquation& sample, const Rational& x, const Rational& imag, Part part,
                      const Rational& candidate, int bits) {
  const Root root = certify_right_root(sample, x, imag, bits);
  if (root.kind == Root::Kind::real) {
    return part == Part::imag ? candidate.is_zero() : real_value_equals(sample, x, candidate);
  }
  if (root.kind != Root::Kind::below_axis) return false;
  const ComplexBall g = sample.stieltjes(ComplexBall(Ball(x, bits), Ball(imag, bits)), root.kappa);
  return g.is_finite() && part_equals(sample, x, imag, part, candidate, part == Part::real ? g.imag() : g.real());
}

}  // namespace rmtcert::detail::covariance
