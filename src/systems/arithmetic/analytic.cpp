#include "systems/arithmetic/analytic.hpp"

#include "systems/arithmetic/real.hpp"

namespace rmtcert::detail::systems {

Analytic operator+(const Analytic& a, const Analytic& b) {
  if (!a.around && !b.around) return {a.real + b.real};
  return {a.real + b.real, a.complex() + b.complex()};
}

Analytic operator*(const Analytic& a, const Analytic& b) {
  Ball real = multiply(a.real, b.real);
  if (!real.is_finite() || (!a.around && !b.around)) return {std::move(real)};
  if (!a.around) return b * a;
  if (!a.around->is_finite() || (b.around && !b.around->is_finite())) return {real, ComplexBall::indeterminate()};
  return {std::move(real), b.around ? *a.around * *b.around : *a.around * b.real};
}

Analytic apply(const Function& function, const Analytic& x) {
  Ball real = apply(function, x.real);
  if (!x.around || !real.is_finite() || x.real.is_zero()) return {std::move(real)};
  if (function.op == Op::sign) return {x.real.is_nonzero() ? std::move(real) : Ball::indeterminate()};
  return {std::move(real), expression::enclose_operation(function.op, function.exponent, *x.around)};
}

Analytic choose(const Analytic& condition, const Analytic& above, const Analytic& below) {
  if (condition.real.is_nonzero() || condition.real.is_zero()) return condition.real.is_positive() ? above : below;
  if (condition.around) return {Ball::indeterminate()};
  // The side is not known, but it is the same all along the panel.
  Ball real = choose(condition.real, above.real, below.real);
  if (!real.is_finite() || (!above.around && !below.around)) return {std::move(real)};
  const ComplexBall a = above.complex();
  const ComplexBall b = below.complex();
  return {std::move(real), ComplexBall(choose(0, a.real(), b.real()), choose(0, a.imag(), b.imag()))};
}

}  // namespace rmtcert::detail::systems
