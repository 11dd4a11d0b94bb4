// Exact polynomials over the rationals, for the questions that no precision settles: is this point exactly
// an edge, is this value exactly a tie.
#pragma once

#include <utility>
#include <vector>

#include "rmtcert/numeric/complex_ball.hpp"

#include <flint/fmpq_poly.h>

namespace rmtcert::detail {

class Polynomial {
 public:
  Polynomial() noexcept { fmpq_poly_init(&value_); }
  Polynomial(const Rational& constant);
  Polynomial(int constant) : Polynomial(Rational(constant)) {}
  [[nodiscard]] static Polynomial variable();

  Polynomial(const Polynomial& other) : Polynomial() { fmpq_poly_set(&value_, &other.value_); }
  Polynomial(Polynomial&& other) noexcept : Polynomial() { fmpq_poly_swap(&value_, &other.value_); }
  Polynomial& operator=(Polynomial other) noexcept {
    fmpq_poly_swap(&value_, &other.value_);
    return *this;
  }
  ~Polynomial() { fmpq_poly_clear(&value_); }

  /// -1 for the zero polynomial.
  [[nodiscard]] long degree() const { return fmpq_poly_degree(&value_); }
  [[nodiscard]] Rational coefficient(long power) const;
  [[nodiscard]] Polynomial derivative() const;
  [[nodiscard]] Rational operator()(const Rational& x) const;
  [[nodiscard]] Ball operator()(const Ball& x) const;
  /// The irreducible factors of positive degree, each with its multiplicity.
  [[nodiscard]] std::vector<std::pair<Polynomial, long>> factors() const;

  /// As power series, to `length` terms.
  [[nodiscard]] Polynomial power_series(long exponent, long length) const;
  [[nodiscard]] Polynomial over_series(const Polynomial& divisor, long length) const;

  friend Polynomial operator-(const Polynomial& a) { return Polynomial() - a; }
  friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  /// The quotient, without the remainder. Throws std::domain_error on division by zero.
  friend Polynomial operator/(const Polynomial& a, const Polynomial& b);

  [[nodiscard]] fmpq_poly_struct* get() { return &value_; }
  [[nodiscard]] const fmpq_poly_struct* get() const { return &value_; }

 private:
  fmpq_poly_struct value_;
};

[[nodiscard]] Polynomial gcd(const Polynomial& a, const Polynomial& b);

/// True only if `p` is proved to vanish somewhere in the finite ball `where`.
[[nodiscard]] bool has_root_in(const Polynomial& p, const Ball& where);

/// A polynomial in a real variable with complex rational coefficients.
struct ComplexPolynomial {
  Polynomial real;
  Polynomial imag;

  ComplexPolynomial(Polynomial real_part = {}, Polynomial imag_part = {})
      : real(std::move(real_part)), imag(std::move(imag_part)) {}

  friend ComplexPolynomial operator+(const ComplexPolynomial& a, const ComplexPolynomial& b) {
    return {a.real + b.real, a.imag + b.imag};
  }
  friend ComplexPolynomial operator-(const ComplexPolynomial& a, const ComplexPolynomial& b) {
    return {a.real - b.real, a.imag - b.imag};
  }
  friend ComplexPolynomial operator*(const ComplexPolynomial& a, const ComplexPolynomial& b) {
    return {a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
  }
};

}  // namespace rmtcert::detail
