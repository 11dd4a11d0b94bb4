#include "activation/evaluator.hpp"

#include RMTCERT_ARB(acb_hypgeom.h)
#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail::activation {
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

/// The ends of a wide ball give a narrower enclosure of an increasing function than its centre and radius.
template <class Function>
Ball increasing(const Ball& x, Function function) {
  if (mag_cmp_2exp_si(arb_radref(x.get()), -2) < 0) return function(x);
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

/// A fractional power of a base whose true values are not negative, though its ball may reach below zero.
Ball power_of_nonnegative(const Ball& base, const Rational& exponent) {
  Ball top = Ball::zero(base.bits());
  arb_get_abs_ubound_arf(arb_midref(top.get()), base.get(), base.bits());
  return hull(Ball::zero(base.bits()), real_power(top, exponent));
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

ComplexBall enclose_operation(Op op, const Rational& exponent, const ComplexBall& z) {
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
    default:
      return ComplexBall::indeterminate();
  }
}

}  // namespace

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
      return increasing(argument, [](const Ball& x) { return x.map(arb_tanh); });
    case Op::erf:
      return increasing(argument, [](const Ball& x) { return x.map(arb_hypgeom_erf); });
    case Op::sigmoid:
      return increasing(argument, sigmoid<Ball>);
    case Op::softplus:
      return increasing(argument, softplus<Ball>);
    case Op::sign:
      return argument.map([](arb_ptr result, arb_srcptr x, slong) { arb_sgn(result, x); });
    default:
      return Ball::indeterminate();
  }
}

Ball enclose_interval(const Rational& lower, const Rational& upper, int bits) {
  return hull(Ball(lower, bits), Ball(upper, bits));
}

template <class T>
Evaluator<T>::Evaluator(const Expression& expression, int bits)
    : expression_(expression), bits_(bits), values_(expression.size()), computed_in_(expression.size(), 0) {}

template <class T>
T Evaluator<T>::operator()(NodeId id, const T& x, const Branches& branches) {
  x_ = &x;
  branches_ = &branches;
  ++call_;
  return value(id);
}

template <class T>
const T& Evaluator<T>::value(NodeId id) {
  const Node& node = expression_[id];
  if (node.op == Op::variable) return *x_;
  const bool is_kept =
      computed_in_[id] == call_ || (node.is_constant && computed_in_[id] > 0 && values_[id].is_finite());
  if (!is_kept) {
    values_[id] = compute(node);
    computed_in_[id] = call_;
  }
  return values_[id];
}

template <class T>
T Evaluator<T>::compute(const Node& node) {
  if (node.op == Op::constant) return T(Ball(node.number, bits_));
  if (node.op == Op::pi) return T(Ball::pi(bits_));
  if (node.is_kink()) return compute_kink(node);

  // A bounded function of an unbounded operand must not hide the pole.
  const T& first = value(node.first);
  if (!first.is_finite() || (node.second >= 0 && !value(node.second).is_finite())) return T::indeterminate();
  if (node.op == Op::add) return first + value(node.second);
  if (node.op == Op::multiply) return first * value(node.second);
  if constexpr (std::is_same_v<T, Ball>) {
    const bool is_root = node.op == Op::power && !node.number.is_integer() && node.number.sign() > 0;
    if (is_root && expression_[node.first].is_nonnegative && !first.is_positive()) {
      return power_of_nonnegative(first, node.number);
    }
  }
  return enclose_operation(node.op, node.number, first);
}

template <class T>
T Evaluator<T>::compute_kink(const Node& node) {
  if (const auto known = branches_->find(node.first); known != branches_->end()) {
    const Sign sign = known->second;
    if (node.op == Op::select) return value(sign == Sign::positive ? node.second : node.third);
    return T(Ball(sign == Sign::positive ? 1 : sign == Sign::negative ? -1 : 0, bits_));
  }
  if constexpr (std::is_same_v<T, Ball>) {
    const Ball& condition = value(node.first);
    if (node.op == Op::sign || !condition.is_finite()) return enclose_operation(Op::sign, 0, condition);
    if (condition.is_nonzero()) return value(condition.is_positive() ? node.second : node.third);
    Ball either = hull(value(node.second), value(node.third));
    if (node.is_nonnegative && either.is_finite()) arb_nonnegative_part(either.get(), either.get());
    return either;
  }
  return T::indeterminate();
}

template class Evaluator<Ball>;
template class Evaluator<ComplexBall>;

}  // namespace rmtcert::detail::activation
