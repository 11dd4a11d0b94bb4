// Complex arithmetic, written out in real nodes, so that everything after the compiler is real.
#pragma once

#include <map>
#include <string>

#include "expression/expression.hpp"

namespace rmtcert::detail::systems {

/// A term is real if it has no imaginary part at all, and complex otherwise, even where that part is zero.
struct Term {
  expression::NodeId re = -1;
  expression::NodeId im = -1;

  [[nodiscard]] bool is_complex() const { return im >= 0; }
  auto operator<=>(const Term&) const = default;
};

/// Each throws InputError. Logarithms and fractional powers of complex terms are the principal ones, and prove nothing
/// on the negative real axis or at 0.
class TermBuilder {
 public:
  TermBuilder(expression::Expression& nodes, std::map<expression::NodeId, expression::NodeId>& stand_ins)
      : nodes_(nodes), stand_ins_(stand_ins) {}

  Term add(const Term& a, const Term& b);
  Term negate(const Term& a);
  Term multiply(const Term& a, const Term& b);
  Term reciprocal(const Term& a);
  Term power(const Term& base, const Term& exponent);
  /// `re`, `im`, `conj`, or one of the language's functions on a complex term.
  Term call(const std::string& name, const Term& z);

  /// The term with its complex denominators cleared, so that it has no poles from them. It vanishes where the term
  /// does.
  Term numerator(const Term& term) { return as_fraction(term).first; }

 private:
  /// How a term with a complex denominator was made.
  struct Origin {
    enum class Kind { sum, product, reciprocal } kind;
    Term a, b;
  };
  using Fraction = std::pair<Term, Term>;

  Term noted(const Term& result, const Origin& origin);
  Fraction as_fraction(const Term& term);
  expression::NodeId times(expression::NodeId a, expression::NodeId b);
  expression::NodeId squared_size(const Term& z);
  expression::NodeId size(const Term& z) { return nodes_.power(squared_size(z), Rational(1, 2)); }
  expression::NodeId stand_in(expression::NodeId id, expression::NodeId guard) {
    return stand_ins_.try_emplace(id, guard).first->first;
  }
  Term whole_power(const Term& base, long count);

  expression::Expression& nodes_;
  std::map<expression::NodeId, expression::NodeId>& stand_ins_;  ///< see Graph
  std::map<Term, Origin> origins_;
  std::map<Term, Fraction> fractions_;
};

}  // namespace rmtcert::detail::systems
