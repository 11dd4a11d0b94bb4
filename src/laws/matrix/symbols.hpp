// What a matrix expression is made of: random matrices, diagonal matrices and numbers. Everything deterministic
// commutes, so it is held as a scalar formula whose variables are the diagonals and the irrational constants.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "expression/expression.hpp"
#include "rmtcert/activation/activation.hpp"
#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail::matrix {

using expression::NodeId;
struct Sum;

/// A complex number, or a diagonal matrix, as the formulas of its real and imaginary part. The default is zero.
struct Fixed {
  NodeId re = 0;
  NodeId im = 0;

  friend auto operator<=>(const Fixed&, const Fixed&) = default;
};

/// f(argument) = mean + slope * argument + the source that holds this, entry by entry.
struct Feature {
  Activation activation;
  std::shared_ptr<const Sum> argument;
  Real mean;
  NodeId slope = 0;
};

/// A matrix of independent centred Gaussian entries.
struct Source {
  std::string name;
  Rational rows;
  Rational columns;
  NodeId variance = 0;
  bool is_symmetric = false;
  std::optional<Feature> feature;  ///< set where it stands for the non-linear part of an activation
};

/// A diagonal matrix, as runs of equal entries; or, with no runs, the number `values[0]`.
struct Variable {
  std::vector<Real> values;
  std::vector<Rational> runs;
};

/// A set of positions on which some diagonals are all constant.
struct Class {
  Rational size;
  std::vector<Real> variables;  ///< the value there of each variable; 0 for the diagonals that were not asked for
};

class Symbols {
 public:
  Symbols() { nodes.constant(0); }

  expression::Expression nodes;  ///< node 0 is the number 0
  std::vector<Source> sources;
  std::map<NodeId, std::string> labels;  ///< how the text wrote a diagonal or a function's value

  NodeId add_variable(Variable variable);
  [[nodiscard]] const Variable& variable(int number) const { return *variables_[number]; }
  Fixed number(const Real& value);

  Fixed sum(const Fixed& a, const Fixed& b) { return {plus(a.re, b.re), plus(a.im, b.im)}; }
  Fixed product(const Fixed& a, const Fixed& b);
  Fixed conjugate(const Fixed& a) { return {a.re, times(nodes.constant(-1), a.im)}; }
  /// The caller must have proved that it is nowhere zero.
  Fixed reciprocal(const Fixed& a);

  /// The numbers of the diagonal matrices in a formula.
  [[nodiscard]] std::set<int> diagonals_in(const Fixed& a) const;
  [[nodiscard]] std::set<int> diagonals_of_size(const Rational& size) const;
  [[nodiscard]] bool is_number(const Fixed& a) const { return diagonals_in(a).empty(); }
  /// The value of a real number that is rational by its form.
  [[nodiscard]] std::optional<Rational> rational(const Fixed& a) const;

  /// Cuts this size into classes, for diagonals of that size. With one diagonal of rational values they ascend.
  [[nodiscard]] std::vector<Class> classes(const Rational& size, const std::set<int>& diagonals) const;
  /// The value on a class, where it is proved rational.
  [[nodiscard]] std::optional<Rational> exact(NodeId node, const Class& where) const;
  [[nodiscard]] std::vector<ComplexBall> enclose(std::span<const Fixed> formulas, const Class& where, int bits) const;
  /// The sign on a class, where that is proved.
  [[nodiscard]] std::optional<int> sign(NodeId node, const Class& where) const;
  /// That is proved of a number, or of a diagonal of this size.
  [[nodiscard]] bool is_nowhere_zero(const Fixed& a, const Rational& size) const;
  /// A real number that mentions no diagonal.
  [[nodiscard]] Real real(NodeId node) const;

  /// For people to read. An irrational number without a name is rounded.
  [[nodiscard]] std::string text_of(const Fixed& a) const;

  /// The length of the longest number in the text and its values.
  [[nodiscard]] long height_bits() const;

 private:
  /// As a rational factor and the rest.
  std::pair<Rational, NodeId> factored(NodeId id);
  NodeId plus(NodeId a, NodeId b);
  NodeId times(NodeId a, NodeId b);

  std::vector<std::shared_ptr<const Variable>> variables_;
};

}  // namespace rmtcert::detail::matrix
