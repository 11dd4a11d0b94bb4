#include "expression/operations.hpp"

#include "expression/normal.hpp"

#include RMTCERT_ARB(acb_hypgeom.h)
#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail::expression {
namespace {

bool leans_positive(const Ball& x) { return arf_sgn(arb_midref(x.get())) > 0; }
bool leans_positive(const ComplexBall& z) { return leans_positive(z.real()); }

Ball exponential(const Ball& x) { return exp(x); }
ComplexBall exponential(const ComplexBall& z) { return z.map(acb_exp); }

Ball log_one_plus(const Ball& x) { return x.map(arb_log1p); }
ComplexBall log_one_plus(const ComplexBall& z) {
  return (z.real() + 1).is_positive() ? z.map(acb_log1p) : ComplexBall::indeterminate();
}

// Each of these has two formulas, equal on the real line. The one whose exponential decays stays narrow.

template <class T>
T sigmoid(const T& x) {
  if (leans_positive(x)) return T(1) / (T(1) + exponential(-x));
  const T small = exponential(x);
  return small / (T(1) + small);
}

template <class T>
T softplus(const T& x) {
  return leans_positive(x) ? x + log_one_plus(exponential(-x)) : log_one_plus(exponential(x));
}

/// The log2 of the radius from which a ball counts as wide. The normal tails are far more sensitive than the rest.
constexpr long gentle_radius = -2;
constexpr long steep_radius = -24;

/// The ends of a wide ball give a narrower enclosure of a monotone function than its centre and radius.
template <class Function>
Ball monotone(const Ball& x, Function function, long wide_radius = gentle_radius) {
  if (mag_cmp_2exp_si(arb_radref(x.get()), wide_radius) < 0) return function(x);
  return hull(function(x.midpoint() - x.radius()), function(x.midpoint() + x.radius()));
}

Ball real_power(const Ball& base, const Rational& exponent) {
  Ball result = Ball::zero(base.bits());
  if (exponent.is_integer()) {
    arb_pow_fmpz(result.get(), base.get(), fmpq_numref(exponent.get()), base.bits());
  } else if (base.is_positive()) {
    arb_pow_fmpq(result.get(), base.get(), exponent.get(), base.bits());
  } else if (!base.is_zero() || exponent.sign() < 0) {
    return Ball::indeterminate();
  }
  return result;
}

bool meets_cut(const ComplexBall& z) { return !z.real().is_positive() && !z.imag().is_nonzero(); }

ComplexBall complex_power(const ComplexBall& base, const Rational& exponent) {
  ComplexBall result = ComplexBall::zero(base.bits());
  if (exponent.is_integer()) {
    acb_pow_fmpz(result.get(), base.get(), fmpq_numref(exponent.get()), base.bits());
  } else if (!meets_cut(base)) {
    acb_pow_arb(result.get(), base.get(), Ball(exponent, base.bits()).get(), base.bits());
  } else if (acb_is_zero(base.get()) == 0 || exponent.sign() < 0) {
    return ComplexBall::indeterminate();
  }
  return result;
}

/// Far from the origin and near the real axis, |erf(z) -+ 1| <= exp(y^2 - x^2), which Arb misses on wide balls.
ComplexBall complex_erf(const ComplexBall& z) {
  const Ball x = abs(z.real());
  const Ball near = x.midpoint() - x.radius();
  const Ball far = abs(z.imag().midpoint()) + z.imag().radius();
  if (z.accurate_bits() > 8 || !(near - 2).is_positive()) return z.map(acb_hypgeom_erf);
  return ComplexBall(Ball(leans_positive(z) ? 1 : -1).at_bits(z.bits())).widened(exp(far * far - near * near));
}

/// atan and asinh have their cuts on the imaginary axis, from i and -i outward.
bool meets_imaginary_cuts(const ComplexBall& z) { return !z.real().is_nonzero() && !(1 - abs(z.imag())).is_positive(); }

}  // namespace

Ball power_of_nonnegative(const Ball& base, const Rational& exponent) {
  Ball top = Ball::zero(base.bits());
  arb_get_abs_ubound_arf(arb_midref(top.get()), base.get(), base.bits());
  return hull(Ball::zero(base.bits()), real_power(top, exponent));
}

ComplexBall enclose_operation(Op op, const Rational& exponent, const ComplexBall& z) {
  if (!z.is_finite()) return ComplexBall::indeterminate();
  switch (op) {
    case Op::power:
      return complex_power(z, exponent);
    case Op::exp:
      return exponential(z);
    case Op::log:
      return meets_cut(z) ? ComplexBall::indeterminate() : log(z);
    case Op::sin:
      return z.map(acb_sin);
    case Op::cos:
      return z.map(acb_cos);
    case Op::tanh:
      return z.real().is_nonzero() && !(1 - abs(z)).is_positive() ? sigmoid(z + z) * 2 - 1 : z.map(acb_tanh);
    case Op::erf:
      return complex_erf(z);
    case Op::sigmoid:
      return sigmoid(z);
    case Op::softplus:
      return softplus(z);
    case Op::cosh:
      return z.map(acb_cosh);
    case Op::sinh:
      return z.map(acb_sinh);
    case Op::atan:
      return meets_imaginary_cuts(z) ? ComplexBall::indeterminate() : z.map(acb_atan);
    case Op::asinh:
      if (meets_imaginary_cuts(z)) return ComplexBall::indeterminate();
      return leans_positive(z) ? -(-z).map(acb_asinh) : z.map(acb_asinh);  // Arb's formula cancels on the right
    case Op::erfc:
      return complementary_error(z);
    case Op::lognormcdf:
      return lognormcdf(z);
    case Op::hazard:
      return hazard(z);
    default:
      return ComplexBall::indeterminate();
  }
}

Ball enclose_operation(Op op, const Rational& exponent, const Ball& argument) {
  if (!argument.is_finite()) return Ball::indeterminate();
  switch (op) {
    case Op::power:
      return real_power(argument, exponent);
    case Op::exp:
      return exp(argument);
    case Op::log:
      return argument.is_positive() ? log(argument) : Ball::indeterminate();
    case Op::sin:
      return argument.map(arb_sin);
    case Op::cos:
      return argument.map(arb_cos);
    case Op::tanh:
      return monotone(argument, [](const Ball& x) { return x.map(arb_tanh); });
    case Op::erf:
      return monotone(argument, [](const Ball& x) { return x.map(arb_hypgeom_erf); });
    case Op::sigmoid:
      return monotone(argument, sigmoid<Ball>);
    case Op::softplus:
      return monotone(argument, softplus<Ball>);
    case Op::cosh:
      return argument.map(arb_cosh);
    case Op::sinh:
      return monotone(argument, [](const Ball& x) { return x.map(arb_sinh); });
    case Op::atan:
      return monotone(argument, [](const Ball& x) { return x.map(arb_atan); });
    case Op::asinh:
      return monotone(argument, [](const Ball& x) { return x.map(arb_asinh); });
    case Op::erfc:
      return monotone(
          argument, [](const Ball& x) { return x.map(arb_hypgeom_erfc); }, steep_radius);
    case Op::lognormcdf:
      return monotone(
          argument, [](const Ball& x) { return lognormcdf(x); }, steep_radius);
    case Op::hazard:
      return monotone(
          argument, [](const Ball& x) { return hazard(x); }, steep_radius);
    case Op::sign:
      return argument.map([](arb_ptr result, arb_srcptr x, slong) { arb_sgn(result, x); });
    default:
      return Ball::indeterminate();
  }
}

Ball enclose_interval(const Rational& lower, const Rational& upper, int bits) {
  return hull(Ball(lower, bits), Ball(upper, bits));
}

}  // namespace rmtcert::detail::expression
