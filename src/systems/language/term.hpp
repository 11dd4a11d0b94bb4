// Complex arithmetic, written out in real nodes, so that everything after the compiler is real.
#pragma once

#include <string>

#include "expression/expression.hpp"

namespace rmtcert::detail::systems {

/// A term is real if it has no imaginary part at all, and complex otherwise, even where that part is zero.
struct Term {
  expression::NodeId re = -1;
  expression::NodeId im = -1;

  [[nodiscard]] bool is_complex() const { return im >= 0; }
};

/// Each throws InputError. Logarithms and fractional powers of complex terms are the principal ones, and are not
/// defined on the negative real axis.
class TermBuilder {
 public:
  explicit TermBuilder(expression::Expression& nodes) : nodes_(nodes) {}

  Term add(const Term& a, const Term& b);
  Term negate(const Term& a);
  Term multiply(const Term& a, const Term& b);
  Term reciprocal(const Term& a);
  Term power(const Term& base, const Term& exponent);
  /// `re`, `im`, `conj`, or one of the language's functions on a complex term.
  Term call(const std::string& name, const Term& z);

 private:
  expression::NodeId times(expression::NodeId a, expression::NodeId b);
  expression::NodeId squared_size(const Term& z);
  expression::NodeId size(const Term& z) { return nodes_.power(squared_size(z), Rational(1, 2)); }
  Term whole_power(const Term& base, long count);

  expression::Expression& nodes_;
};

}  // namespace rmtcert::detail::systems
