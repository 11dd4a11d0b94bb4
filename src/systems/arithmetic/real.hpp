// The operations of a system on doubles, which prove nothing, and on balls. A ball is finite only if every
// operation that led to it was defined and continuous on the whole of its operands.
#pragma once

#include "expression/estimator.hpp"
#include "expression/operations.hpp"
#include "systems/arithmetic/operation.hpp"

namespace rmtcert::detail::systems {

inline double apply(const Function& function, double x) {
  return expression::estimate_operation(function.op, function.rounded_exponent, x);
}

inline double choose(double condition, double above, double below) {
  return condition > 0 ? above : condition <= 0 ? below : condition;
}

inline Ball apply(const Function& function, const Ball& x) {
  if (function.is_jump && !x.is_nonzero() && !x.is_zero()) return Ball::indeterminate();
  const bool is_root = !function.is_whole && function.exponent.sign() > 0;
  if (is_root && function.has_nonnegative_base && x.is_finite() && !x.is_positive()) {
    return expression::power_of_nonnegative(x, function.exponent);
  }
  return expression::enclose_operation(function.op, function.exponent, x);
}

/// At a kink, the hull of the two sides' derivatives holds every slope.
inline Ball choose(const Ball& condition, const Ball& above, const Ball& below) {
  if (condition.is_nonzero()) return condition.is_positive() ? above : below;
  return condition.is_finite() && above.is_finite() && below.is_finite() ? hull(above, below) : Ball::indeterminate();
}

/// Zero times an undefined number is not defined.
inline Ball multiply(const Ball& a, const Ball& b) {
  return a.is_finite() && b.is_finite() ? a * b : Ball::indeterminate();
}

template <class T>
T multiply(const T& a, const T& b) {
  return a * b;
}

}  // namespace rmtcert::detail::systems
