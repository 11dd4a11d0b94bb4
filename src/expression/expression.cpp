#include "expression/expression.hpp"

#include <algorithm>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::expression {

NodeId Expression::insert(Node node) {
  const auto [entry, is_new] =
      index_.try_emplace({node.op, node.first, node.second, node.third, node.number, node.variable}, size());
  if (!is_new) return entry->second;
  node.is_constant = node.op != Op::variable;
  for (const NodeId operand : {node.first, node.second, node.third}) {
    if (operand >= 0 && !(*this)[operand].is_constant) node.is_constant = false;
  }
  node.is_nonnegative = node.is_nonnegative || node.op == Op::pi;
  nodes_.push_back(std::move(node));
  return entry->second;
}

bool Expression::is_number(NodeId id, const Rational& value) const {
  return is_rational(id) && (*this)[id].number == value;
}

NodeId Expression::beside(NodeId id, Op op, const Rational& number) const {
  const Node& node = (*this)[id];
  if (node.op != op) return -1;
  return is_number(node.first, number) ? node.second : is_number(node.second, number) ? node.first : -1;
}

NodeId Expression::operand(NodeId id, Op op, const Rational& exponent) const {
  return id >= 0 && (*this)[id].op == op && (*this)[id].number == exponent ? (*this)[id].first : -1;
}

NodeId Expression::logistic_argument(NodeId id) const { return operand(beside(id, Op::add, 1), Op::exp); }

NodeId Expression::stable_one_plus(NodeId id) {
  const NodeId negated = beside(id, Op::multiply, -1);
  const NodeId term = negated >= 0 ? negated : id;
  const auto scaled = [&](NodeId u, int factor) { return multiply(constant(negated >= 0 ? -factor : factor), u); };
  if (const NodeId u = operand(term, Op::erf); u >= 0) return apply(Op::erfc, scaled(u, -1));
  if (const NodeId u = operand(negated, Op::sigmoid); u >= 0) return apply(Op::sigmoid, negate(u));
  if (const NodeId u = operand(term, Op::tanh); u >= 0) {
    const NodeId half = apply(Op::sigmoid, scaled(u, 2));
    return multiply(constant(2), half);
  }
  return -1;
}

NodeId Expression::stable_logarithm(NodeId id) {
  if (const NodeId u = logistic_argument(id); u >= 0) return apply(Op::softplus, u);
  if (const NodeId u = operand(id, Op::sigmoid); u >= 0) return negate(apply(Op::softplus, negate(u)));
  const Node node = (*this)[id];  // u + sqrt(1 + u^2), whose second term is the later node
  const NodeId radicand = node.op == Op::add ? operand(node.second, Op::power, Rational(1, 2)) : -1;
  const bool is_asinh = radicand >= 0 && operand(beside(radicand, Op::add, 1), Op::power, 2) == node.first;
  return is_asinh ? apply(Op::asinh, node.first) : -1;
}

NodeId Expression::constant(const Rational& value) {
  if (value.height_bits() > max_constant_bits) throw InputError("a constant has too many digits");
  return insert({.op = Op::constant, .number = value, .is_nonnegative = value.sign() >= 0});
}

NodeId Expression::add(NodeId a, NodeId b) {
  if (is_rational(a) && is_rational(b)) return constant((*this)[a].number + (*this)[b].number);
  if (is_number(a, 0)) return b;
  if (is_number(b, 0)) return a;
  if (is_number(a, 1) || is_number(b, 1)) {
    if (const NodeId stable = stable_one_plus(is_number(a, 1) ? b : a); stable >= 0) return stable;
  }
  const bool is_nonnegative = (*this)[a].is_nonnegative && (*this)[b].is_nonnegative;
  return insert({.op = Op::add, .first = std::min(a, b), .second = std::max(a, b), .is_nonnegative = is_nonnegative});
}

NodeId Expression::multiply(NodeId a, NodeId b) {
  if (is_rational(a) && is_rational(b)) return constant((*this)[a].number * (*this)[b].number);
  if (is_number(a, 1)) return b;
  if (is_number(b, 1)) return a;
  if (a == b) return power(a, 2);
  const bool is_nonnegative = (*this)[a].is_nonnegative && (*this)[b].is_nonnegative;
  return insert(
      {.op = Op::multiply, .first = std::min(a, b), .second = std::max(a, b), .is_nonnegative = is_nonnegative});
}

NodeId Expression::negate(NodeId a) { return multiply(constant(-1), a); }

NodeId Expression::power(NodeId base, const Rational& exponent) {
  if (exponent == 1) return base;
  if (is_number(base, 0) && exponent.sign() < 0) throw InputError("it divides by zero");
  if (is_rational(base) && exponent.is_integer()) {
    const Rational& value = (*this)[base].number;
    if (rmtcert::abs(exponent) * value.height_bits() > 2 * max_constant_bits || exponent.height_bits() > 32) {
      throw InputError("a constant has too many digits");
    }
    return constant(pow(value, exponent.to_long()));
  }
  if (rmtcert::abs(exponent) > max_exponent || exponent.height_bits() > 256) {
    throw InputError("an exponent is beyond " + std::to_string(max_exponent) + " or has too many digits");
  }
  // Written as a sigmoid, 1 / (1 + exp(u)) has narrow enclosures for large u too.
  if (const NodeId u = logistic_argument(base); u >= 0 && exponent == -1) return apply(Op::sigmoid, negate(u));
  const bool is_odd = exponent.is_integer() && !(exponent / 2).is_integer();
  return insert(
      {.op = Op::power, .first = base, .number = exponent, .is_nonnegative = !is_odd || (*this)[base].is_nonnegative});
}

NodeId Expression::apply(Op op, NodeId argument) {
  if (const NodeId stable = op == Op::log ? stable_logarithm(argument) : -1; stable >= 0) return stable;
  const bool is_positive =
      op == Op::exp || op == Op::sigmoid || op == Op::softplus || op == Op::cosh || op == Op::erfc || op == Op::hazard;
  const bool keeps_sign =
      op == Op::tanh || op == Op::erf || op == Op::sign || op == Op::sinh || op == Op::atan || op == Op::asinh;
  return insert(
      {.op = op, .first = argument, .is_nonnegative = is_positive || (keeps_sign && (*this)[argument].is_nonnegative)});
}

NodeId Expression::select(NodeId condition, NodeId above, NodeId below, bool is_nonnegative) {
  if (above == below) return above;
  if (is_rational(condition)) return (*this)[condition].number.sign() > 0 ? above : below;
  return insert(
      {.op = Op::select, .first = condition, .second = above, .third = below, .is_nonnegative = is_nonnegative});
}

NodeId Expression::max(NodeId a, NodeId b) {
  return select(subtract(a, b), a, b, (*this)[a].is_nonnegative || (*this)[b].is_nonnegative);
}

NodeId Expression::min(NodeId a, NodeId b) {
  return select(subtract(a, b), b, a, (*this)[a].is_nonnegative && (*this)[b].is_nonnegative);
}

std::set<NodeId> Expression::conditions(NodeId root) const {
  std::set<NodeId> used = {root};
  std::set<NodeId> found;
  for (NodeId id = root; id >= 0; --id) {
    if (!used.contains(id)) continue;
    const Node& node = (*this)[id];
    used.insert({node.first, node.second, node.third});
    if (node.is_kink()) found.insert(node.first);
  }
  return found;
}

/// `factor` times the derivative of `inner`.
NodeId Expression::chain(NodeId factor, NodeId inner, int variable) {
  const NodeId slope = derivative(inner, variable);
  return is_number(slope, 0) ? slope : multiply(factor, slope);
}

/// The derivative of a function of one operand, in that operand.
NodeId Expression::outer_derivative(NodeId id) {
  const Node node = (*this)[id];
  const NodeId u = node.first;
  switch (node.op) {
    case Op::power:  // not through `power`, whose limit on exponents is for users' text
      return multiply(constant(node.number), insert({.op = Op::power, .first = u, .number = node.number - 1}));
    case Op::exp:
      return id;
    case Op::log:
      return power(u, -1);
    case Op::sin:
      return apply(Op::cos, u);
    case Op::cos:
      return negate(apply(Op::sin, u));
    case Op::tanh:
      return subtract(constant(1), power(id, 2));
    case Op::erf:
    case Op::erfc:
      return multiply(multiply(constant(node.op == Op::erf ? 2 : -2), power(pi(), Rational(-1, 2))),
                      apply(Op::exp, negate(power(u, 2))));
    case Op::sigmoid:
      return multiply(id, apply(Op::sigmoid, negate(u)));
    case Op::softplus:
      return apply(Op::sigmoid, u);
    case Op::cosh:
      return apply(Op::sinh, u);
    case Op::sinh:
      return apply(Op::cosh, u);
    case Op::atan:
    case Op::asinh: {
      const NodeId square = power(u, 2);
      return power(add(constant(1), square), Rational(-1, node.op == Op::atan ? 1 : 2));
    }
    case Op::lognormcdf:
      return apply(Op::hazard, negate(u));
    case Op::hazard:
      return multiply(id, subtract(id, u));
    default:
      return constant(0);
  }
}

NodeId Expression::derivative(NodeId id, int variable) {
  if (const auto found = derivatives_.find({id, variable}); found != derivatives_.end()) return found->second;
  const Node node = (*this)[id];
  const auto compute = [&] {
    if (node.is_constant || node.op == Op::sign || (node.op == Op::power && node.number.is_zero())) return constant(0);
    if (node.op == Op::variable) return constant(node.variable == variable ? 1 : 0);
    if (node.op == Op::power && !node.number.is_integer() && node.number < 1) {
      // Where a kink holds the base constant the derivative is 0, even if the base is 0 and the root has none there.
      const Node slope = (*this)[derivative(node.first, variable)];
      if (slope.op == Op::select && (is_number(slope.second, 0) || is_number(slope.third, 0))) {
        const auto side = [&](NodeId part) { return is_number(part, 0) ? part : multiply(outer_derivative(id), part); };
        const NodeId above = side(slope.second);
        return select(slope.first, above, side(slope.third), false);
      }
    }
    if (node.op != Op::add && node.op != Op::multiply && node.op != Op::select) {
      return chain(outer_derivative(id), node.first, variable);
    }
    // Named operands fix the order in which nodes are made, and so the order of all later rounding.
    const bool is_select = node.op == Op::select;
    const NodeId a = is_select ? node.second : node.first;
    const NodeId b = is_select ? node.third : node.second;
    const NodeId from_a = node.op == Op::multiply ? chain(b, a, variable) : derivative(a, variable);
    const NodeId from_b = node.op == Op::multiply ? chain(a, b, variable) : derivative(b, variable);
    return is_select ? select(node.first, from_a, from_b, false) : add(from_a, from_b);
  };
  const NodeId result = compute();
  derivatives_[{id, variable}] = result;
  return result;
}

}  // namespace rmtcert::detail::expression
