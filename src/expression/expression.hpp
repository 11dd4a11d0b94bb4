// Real expressions in numbered variables, as a list of nodes in which operands come first and equal nodes are shared.
// The language is reduced to a few operations, so that each analysis has few cases.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "rmtcert/numeric/rational.hpp"

namespace rmtcert::detail::expression {

enum class Op {
  constant,
  pi,
  variable,
  add,
  multiply,
  power,  ///< to a rational exponent
  exp,
  log,
  sin,
  cos,
  tanh,
  erf,
  sigmoid,
  softplus,
  cosh,
  sinh,
  atan,
  asinh,
  erfc,
  lognormcdf,
  hazard,  ///< normpdf(t) / normcdf(-t)
  sign,    ///< -1, 0 or 1
  select,  ///< `second` where `first` is positive, else `third`. The two agree where `first` is zero.
};

using NodeId = int;

struct Node {
  Op op = Op::constant;
  NodeId first = -1;
  NodeId second = -1;
  NodeId third = -1;
  Rational number;              ///< a constant's value, or a power's exponent
  bool is_constant = false;     ///< it mentions no variable
  bool is_nonnegative = false;  ///< by its form alone, wherever it is defined
  int variable = 0;             ///< a variable's number

  /// The sign of `first` decides the value, so the node is not analytic where that changes.
  [[nodiscard]] bool is_kink() const { return op == Op::sign || op == Op::select; }
};

/// What is proved of the sign of a node throughout some interval.
enum class Sign { negative, zero, positive };
/// The signs of the nodes that decide kinks. Once all are known, the expression is analytic on that interval.
using Branches = std::map<NodeId, Sign>;

/// Each builder folds rational constants, and throws InputError if one is undefined or too long.
class Expression {
 public:
  static constexpr long max_constant_bits = 100'000;
  static constexpr long max_exponent = 1000;

  [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[static_cast<std::size_t>(id)]; }
  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }

  NodeId constant(const Rational& value);
  NodeId pi() { return insert({Op::pi}); }
  NodeId variable(int number = 0) { return insert({.op = Op::variable, .variable = number}); }
  NodeId add(NodeId a, NodeId b);
  NodeId multiply(NodeId a, NodeId b);
  NodeId negate(NodeId a);
  NodeId subtract(NodeId a, NodeId b) { return add(a, negate(b)); }
  NodeId power(NodeId base, const Rational& exponent);
  /// One of the operations from `exp` to `sign`.
  NodeId apply(Op op, NodeId argument);
  NodeId abs(NodeId a) { return select(a, a, negate(a), true); }
  NodeId max(NodeId a, NodeId b);
  NodeId min(NodeId a, NodeId b);

  /// The nodes whose signs decide the kinks that the root depends on.
  [[nodiscard]] std::set<NodeId> conditions(NodeId root) const;

  /// The derivative in one variable, valid away from kinks.
  NodeId derivative(NodeId id, int variable = 0);
  /// For a variable that stands for a function of others: its derivative in one of them.
  void define_derivative(NodeId id, int variable, NodeId slope) { derivatives_[{id, variable}] = slope; }

 private:
  NodeId insert(Node node);
  NodeId select(NodeId condition, NodeId above, NodeId below, bool is_nonnegative);
  [[nodiscard]] bool is_number(NodeId id, const Rational& value) const;
  [[nodiscard]] bool is_rational(NodeId id) const { return (*this)[id].op == Op::constant; }
  // Each of these gives -1 if the node does not have that form.
  /// u if the node is the sum, or the product, of `number` and u.
  [[nodiscard]] NodeId beside(NodeId id, Op op, const Rational& number) const;
  /// u if the node is this operation on u.
  [[nodiscard]] NodeId operand(NodeId id, Op op, const Rational& exponent = 0) const;
  /// u if the node is 1 + exp(u).
  [[nodiscard]] NodeId logistic_argument(NodeId id) const;
  /// 1 + tanh(u), 1 - erf(u) and the like, as a sigmoid or an erfc, in which nothing cancels.
  NodeId stable_one_plus(NodeId id);
  /// Its logarithm as a softplus or an asinh, in which nothing cancels or underflows.
  NodeId stable_logarithm(NodeId id);
  NodeId outer_derivative(NodeId id);
  NodeId chain(NodeId factor, NodeId inner, int variable);

  std::vector<Node> nodes_;
  std::map<std::tuple<Op, NodeId, NodeId, NodeId, Rational, int>, NodeId> index_;
  std::map<std::pair<NodeId, int>, NodeId> derivatives_;
};

}  // namespace rmtcert::detail::expression
