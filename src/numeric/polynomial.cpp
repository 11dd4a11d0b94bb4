#include "numeric/polynomial.hpp"

#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

#include <stdexcept>

namespace rmtcert::detail {
namespace {

template <class Function>
Polynomial combine(Function function, const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  function(result.get(), a.get(), b.get());
  return result;
}

}  // namespace

Polynomial::Polynomial(const Rational& constant) : Polynomial() { fmpq_poly_set_fmpq(get(), constant.get()); }

Polynomial Polynomial::variable() {
  Polynomial result;
  fmpq_poly_set_coeff_si(result.get(), 1, 1);
  return result;
}

Rational Polynomial::coefficient(long power) const {
  Rational result;
  fmpq_poly_get_coeff_fmpq(result.get(), get(), power);
  return result;
}

Polynomial Polynomial::derivative() const {
  Polynomial result;
  fmpq_poly_derivative(result.get(), get());
  return result;
}

Rational Polynomial::operator()(const Rational& x) const {
  Rational result;
  fmpq_poly_evaluate_fmpq(result.get(), get(), x.get());
  return result;
}

Ball Polynomial::operator()(const Ball& x) const {
  Ball result = Ball::zero(x.bits());
  for (long power = degree(); power >= 0; --power) result = result * x + Ball(coefficient(power), x.bits());
  return result;
}

std::vector<std::pair<Polynomial, long>> Polynomial::factors() const {
  fmpz_poly_t numerator;
  fmpz_poly_factor_t factored;
  fmpz_poly_init(numerator);
  fmpz_poly_factor_init(factored);
  fmpq_poly_get_numerator(numerator, get());
  fmpz_poly_factor(factored, numerator);
  std::vector<std::pair<Polynomial, long>> result(factored->num);
  for (long i = 0; i < factored->num; ++i) {
    fmpq_poly_set_fmpz_poly(result[i].first.get(), factored->p + i);
    result[i].second = factored->exp[i];
  }
  fmpz_poly_factor_clear(factored);
  fmpz_poly_clear(numerator);
  return result;
}

Polynomial Polynomial::power_series(long exponent, long length) const {
  Polynomial result;
  fmpq_poly_pow_trunc(result.get(), get(), exponent, length);
  return result;
}

Polynomial Polynomial::over_series(const Polynomial& divisor, long length) const {
  if (divisor.coefficient(0).is_zero()) throw std::domain_error("division by zero");
  Polynomial result;
  fmpq_poly_div_series(result.get(), get(), divisor.get(), length);
  return result;
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) { return combine(fmpq_poly_add, a, b); }

Polynomial operator-(const Polynomial& a, const Polynomial& b) { return combine(fmpq_poly_sub, a, b); }

Polynomial operator*(const Polynomial& a, const Polynomial& b) { return combine(fmpq_poly_mul, a, b); }

Polynomial operator/(const Polynomial& a, const Polynomial& b) {
  if (b.degree() < 0) throw std::domain_error("division by zero");
  return combine(fmpq_poly_div, a, b);
}

Polynomial gcd(const Polynomial& a, const Polynomial& b) { return combine(fmpq_poly_gcd, a, b); }

bool has_root_in(const Polynomial& p, const Ball& where) {
  if (!where.is_finite()) return false;
  if (p.degree() < 0) return true;
  // The squarefree part changes sign at each root. `lower` and `upper` round outward; these are exact.
  const Polynomial simple = p / gcd(p, p.derivative());
  const Ball middle = where.midpoint();
  const Ball radius = where.radius();
  const Rational left = middle.upper() - radius.lower();
  const Rational right = middle.lower() + radius.lower();
  return where.contains(left) && where.contains(right) && simple(left).sign() * simple(right).sign() <= 0;
}

}  // namespace rmtcert::detail
