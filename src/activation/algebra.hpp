// A normal form for expressions: a sum of rational multiples of monomials
//
//     i^j  x^k  exp((a + ib) x)  A_1^(n_1) ... A_m^(n_m),
//
// where the atoms A are functions that the algebra does not look into, such as tanh(x/2) or sqrt(6). Equal sums
// are equal functions, which is how symmetries and zeros are proved. Unequal sums prove nothing.
#pragma once

#include <compare>
#include <map>
#include <optional>
#include <vector>

#include "activation/language.hpp"
#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail::activation {

struct Monomial {
  long degree = 0;
  Rational rate;
  Rational frequency;
  bool is_imaginary = false;
  std::map<std::size_t, long> atoms;  ///< exponents, by the atom's number

  friend std::strong_ordering operator<=>(const Monomial&, const Monomial&) = default;
  friend bool operator==(const Monomial&, const Monomial&) = default;

  [[nodiscard]] bool has_exponential() const { return !rate.is_zero() || !frequency.is_zero(); }
};

/// No coefficient is zero, so the empty sum is 0.
struct Sum {
  std::map<Monomial, Rational> terms;

  [[nodiscard]] static Sum of(const Rational& coefficient, const Monomial& monomial = {});
  [[nodiscard]] static Sum variable() { return of(1, {.degree = 1}); }
  void add(const Monomial& monomial, const Rational& coefficient);

  friend std::strong_ordering operator<=>(const Sum&, const Sum&) = default;
  friend bool operator==(const Sum&, const Sum&) = default;
  friend Sum operator+(Sum a, const Sum& b);
  friend Sum operator*(const Rational& factor, const Sum& sum);
  friend Sum operator-(const Sum& a, const Sum& b) { return a + Rational(-1) * b; }
};

/// Thrown when a normal form grows past what is worth computing.
struct TooLarge {};

class Algebra {
 public:
  [[nodiscard]] Sum multiply(const Sum& a, const Sum& b);
  [[nodiscard]] Sum power(const Sum& base, const Rational& exponent);
  /// `pi`, or one of the operations from `exp` to `sign`.
  [[nodiscard]] Sum apply(Op op, const Sum& argument);
  /// A function of x of which nothing is known.
  [[nodiscard]] Sum unknown();

  /// No atom depends on x, so the monomial has a closed-form Gaussian integral.
  [[nodiscard]] bool is_elementary(const Monomial& monomial) const;
  [[nodiscard]] bool is_elementary(const Sum& sum) const;
  /// The degree, if the sum is a polynomial in x with real constant coefficients. That of 0 is 0.
  [[nodiscard]] std::optional<long> polynomial_degree(const Sum& sum) const;

  /// The factor of an elementary monomial that does not depend on x.
  [[nodiscard]] ComplexBall enclose_constant(const Monomial& monomial, int bits) const;
  /// The coefficient of x^degree in a polynomial.
  [[nodiscard]] Ball enclose_coefficient(const Sum& polynomial, long degree, int bits) const;

 private:
  struct Atom {
    Op op;
    Sum argument;
    Rational exponent;
    bool is_constant = false;
  };

  Sum atom(Op op, const Sum& argument, const Rational& exponent = 0);
  Sum odd_atom(Op op, const Sum& argument, const Rational& exponent = 0);
  Sum exponential(Sum argument);
  Sum trigonometric(Op op, const Sum& argument);
  Ball enclose_atom(std::size_t number, int bits, std::map<std::size_t, Ball>& known) const;
  ComplexBall enclose_constant(const Monomial& monomial, int bits, std::map<std::size_t, Ball>& known) const;

  std::vector<Atom> atoms_;
  long work_ = 0;
};

}  // namespace rmtcert::detail::activation
