// Enclosures of the functions of one operand.
#pragma once

#include "expression/expression.hpp"
#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail::expression {

/// One of the operations from `power` to `sign`. Not finite unless it is defined on the whole ball.
[[nodiscard]] Ball enclose_operation(Op op, const Rational& exponent, const Ball& argument);
/// A finite result proves that a formula which agrees with the operation on the real line is analytic on the ball.
[[nodiscard]] ComplexBall enclose_operation(Op op, const Rational& exponent, const ComplexBall& z);

/// A fractional power of a base whose true values are not negative, though its ball may reach below zero.
[[nodiscard]] Ball power_of_nonnegative(const Ball& base, const Rational& exponent);

/// The interval as a ball.
[[nodiscard]] Ball enclose_interval(const Rational& lower, const Rational& upper, int bits);

}  // namespace rmtcert::detail::expression
