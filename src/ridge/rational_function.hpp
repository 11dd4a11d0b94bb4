// Quotients of polynomials over the rationals, in lowest terms.
#pragma once

#include <optional>

#include "numeric/polynomial.hpp"

namespace rmtcert::detail {

class RationalFunction {
 public:
  RationalFunction(const Rational& constant = 0) : numerator_(constant), denominator_(1) {}
  /// The denominator must not be the zero polynomial.
  RationalFunction(const Polynomial& numerator, const Polynomial& denominator);
  [[nodiscard]] static RationalFunction variable() { return {Polynomial::variable(), 1}; }

  [[nodiscard]] const Polynomial& numerator() const { return numerator_; }
  [[nodiscard]] bool is_zero() const { return numerator_.degree() < 0; }
  /// Nothing at a pole.
  [[nodiscard]] std::optional<Rational> at(const Rational& x) const;
  [[nodiscard]] RationalFunction derivative() const;

  friend RationalFunction operator+(const RationalFunction& a, const RationalFunction& b);
  friend RationalFunction operator-(const RationalFunction& a, const RationalFunction& b);
  friend RationalFunction operator*(const RationalFunction& a, const RationalFunction& b);
  friend RationalFunction operator/(const RationalFunction& a, const RationalFunction& b);

 private:
  Polynomial numerator_;
  Polynomial denominator_;
};

/// True only if the two are proved to vanish at one and the same point of the ball.
[[nodiscard]] bool have_common_zero(const RationalFunction& a, const RationalFunction& b, const Ball& where);

}  // namespace rmtcert::detail
