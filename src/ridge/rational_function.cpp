#include "ridge/rational_function.hpp"

namespace rmtcert::detail {

RationalFunction::RationalFunction(const Polynomial& numerator, const Polynomial& denominator) {
  const Polynomial common = gcd(numerator, denominator);
  numerator_ = numerator / common;
  denominator_ = denominator / common;
}

std::optional<Rational> RationalFunction::at(const Rational& x) const {
  const Rational below = denominator_(x);
  if (below.is_zero()) return std::nullopt;
  return numerator_(x) / below;
}

RationalFunction RationalFunction::derivative() const {
  return {numerator_.derivative() * denominator_ - numerator_ * denominator_.derivative(), denominator_ * denominator_};
}

RationalFunction operator+(const RationalFunction& a, const RationalFunction& b) {
  return {a.numerator_ * b.denominator_ + b.numerator_ * a.denominator_, a.denominator_ * b.denominator_};
}

RationalFunction operator-(const RationalFunction& a, const RationalFunction& b) { return a + Rational(-1) * b; }

RationalFunction operator*(const RationalFunction& a, const RationalFunction& b) {
  return {a.numerator_ * b.numerator_, a.denominator_ * b.denominator_};
}

RationalFunction operator/(const RationalFunction& a, const RationalFunction& b) {
  return {a.numerator_ * b.denominator_, a.denominator_ * b.numerator_};
}

bool have_common_zero(const RationalFunction& a, const RationalFunction& b, const Ball& where) {
  return has_root_in(gcd(a.numerator(), b.numerator()), where);
}

}  // namespace rmtcert::detail
