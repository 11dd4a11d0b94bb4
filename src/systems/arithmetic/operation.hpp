// What every scalar of a system provides: `+`, `*`, `apply(function, x)` and `choose(condition, above, below)`.
#pragma once

#include "expression/expression.hpp"

namespace rmtcert::detail::systems {

using expression::Op;

/// A function of one operand.
struct Function {
  Op op = Op::constant;
  Rational exponent;                  ///< of a power
  double rounded_exponent = 0;        ///< the same, as a double
  bool is_whole = false;              ///< the exponent is an integer, so `rounded_exponent` is exact
  bool has_nonnegative_base = false;  ///< by its form alone
  /// A `sign` of the unknowns. Where it may change, the equations have no slope, and must not pass for continuous.
  bool is_jump = false;
  /// One of Graph::stand_ins. Outside its domain the equations may still hold, so nothing is known there.
  bool is_stand_in = false;
  bool is_fixed = false;  ///< it is part of the equations, and depends on no unknown

  [[nodiscard]] static Function of(Op op, const Rational& exponent = 0) {
    return {op, exponent, exponent.to_double(), exponent.is_integer()};
  }
};

}  // namespace rmtcert::detail::systems
