// Matrix expressions as sums of products, in a form where what is plainly equal has an equal key: products are
// flat, numbers stand in front, neighbouring diagonals are one, like terms are merged and zero terms are gone.
#pragma once

#include "expression/lexer.hpp"
#include "laws/matrix/symbols.hpp"

namespace rmtcert::detail::matrix {

struct Factor {
  enum class Kind { random, diagonal, group, inverse };
  Kind kind = Kind::random;
  Rational rows;
  Rational columns;
  int source = 0;  ///< a random matrix, or its adjoint
  bool is_adjoint = false;
  Fixed value;                       ///< a diagonal
  std::shared_ptr<const Sum> inner;  ///< a group of several terms, or what is inverted
  expression::Place place;           ///< of an inverse

  [[nodiscard]] std::string key() const;
};

using Factors = std::vector<Factor>;

/// With no factors it is that multiple of the identity.
struct Product {
  Fixed scale;
  Factors factors;

  [[nodiscard]] bool is_fixed() const {
    return factors.empty() || (factors.size() == 1 && factors[0].kind == Factor::Kind::diagonal);
  }
};

/// A plain number has no size: its `rows` and `columns` are 0.
struct Sum {
  Rational rows;
  Rational columns;
  std::vector<Product> terms;
  std::string key;  ///< sums of one size with equal keys are equal

  [[nodiscard]] bool is_number() const { return rows.is_zero(); }
  [[nodiscard]] bool is_fixed() const { return terms.empty() || (terms.size() == 1 && terms[0].is_fixed()); }
  /// For messages: `200 x 300`.
  [[nodiscard]] std::string size_text() const { return rows.to_string() + " x " + columns.to_string(); }
};

/// Each operation throws InputError, with the cause alone, if the sizes do not fit or the result is too long.
class Algebra : public Symbols {
 public:
  Sum of(const Rational& rows, const Rational& columns, std::vector<Product> terms);
  /// A number if the size is 0.
  Sum of(const Fixed& value, const Rational& size = 0);
  Sum of(const Factors& factors) { return of(factors.front().rows, factors.back().columns, {{number(1), factors}}); }
  Sum of_source(int source);

  Sum add(const Sum& a, const Sum& b);
  Sum multiply(const Sum& a, const Sum& b);
  Sum scaled(const Fixed& factor, const Sum& a) { return multiply(of(factor), a); }
  Sum adjoint(const Sum& a);
  Product adjoint(const Product& a);
  /// The inverse of a random matrix is only written down here; a Pencil lists it, to be proved to exist.
  Sum inverse(const Sum& a, const expression::Place& place);

  /// The value of a term, or of a sum, that `is_fixed`.
  Fixed fixed(const Product& term) {
    return term.factors.empty() ? term.scale : product(term.scale, term.factors[0].value);
  }
  Fixed fixed(const Sum& a) { return a.terms.empty() ? Fixed() : fixed(a.terms[0]); }

  /// The factors read the same backwards as their adjoints.
  bool is_palindrome(const Factors& factors);

 private:
  Product as_product(const Sum& a);
};

[[nodiscard]] std::string key_of(const Factors& factors);

}  // namespace rmtcert::detail::matrix
