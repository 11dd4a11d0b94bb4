#include "laws/matrix/symbols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "expression/evaluator.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::matrix {
namespace {

using expression::Node;
using expression::Op;

/// The nodes that these depend on, themselves included. Operands have smaller numbers, so they come first.
std::set<NodeId> nodes_below(const expression::Expression& nodes, std::vector<NodeId> open) {
  std::set<NodeId> seen;
  while (!open.empty()) {
    const NodeId id = open.back();
    open.pop_back();
    if (id >= 0 && seen.insert(id).second)
      open.insert(open.end(), {nodes[id].first, nodes[id].second, nodes[id].third});
  }
  return seen;
}

}  // namespace

NodeId Symbols::add_variable(Variable variable) {
  variables_.push_back(std::make_shared<const Variable>(std::move(variable)));
  return nodes.variable(static_cast<int>(variables_.size()) - 1);
}

Fixed Symbols::number(const Real& value) {
  return {value.exact() != nullptr ? nodes.constant(*value.exact()) : add_variable({{value}, {}})};
}

std::pair<Rational, NodeId> Symbols::factored(NodeId id) {
  const Node node = nodes[id];
  if (node.op == Op::constant) return {node.number, nodes.constant(1)};
  for (const auto& [one, other] : {std::pair(node.first, node.second), std::pair(node.second, node.first)}) {
    if (node.op == Op::multiply && nodes[one].op == Op::constant) return {nodes[one].number, other};
  }
  return {1, id};
}

/// Merges multiples of one thing, so that sqrt(2) - sqrt(2) is the number 0, and a term with that factor is dropped.
NodeId Symbols::plus(NodeId a, NodeId b) {
  if (a == 0 || b == 0) return a == 0 ? b : a;
  const auto [left_factor, left] = factored(a);
  const auto [right_factor, right] = factored(b);
  return left == right ? times(nodes.constant(left_factor + right_factor), left) : nodes.add(a, b);
}

/// Gathers rational factors, so that conjugating twice gives the same node again.
NodeId Symbols::times(NodeId a, NodeId b) {
  if (a == 0 || b == 0) return 0;
  const auto [left_factor, left] = factored(a);
  const auto [right_factor, right] = factored(b);
  const NodeId rest = nodes.multiply(left, right);
  return nodes.multiply(nodes.constant(left_factor * right_factor), rest);
}

Fixed Symbols::product(const Fixed& a, const Fixed& b) {
  const Fixed straight{times(a.re, b.re), times(a.re, b.im)};
  return sum(straight, {times(conjugate(a).im, b.im), times(a.im, b.re)});
}

Fixed Symbols::reciprocal(const Fixed& a) {
  if (a.im == 0) return {nodes.power(a.re, -1)};
  const Fixed conjugated = conjugate(a);
  return product(conjugated, {nodes.power(product(a, conjugated).re, -1)});
}

std::set<int> Symbols::diagonals_in(const Fixed& a) const {
  std::set<int> diagonals;
  for (const NodeId id : nodes_below(nodes, {a.re, a.im})) {
    if (nodes[id].op == Op::variable && !variable(nodes[id].variable).runs.empty())
      diagonals.insert(nodes[id].variable);
  }
  return diagonals;
}

std::set<int> Symbols::diagonals_of_size(const Rational& size) const {
  std::set<int> diagonals;
  for (int number = 0; number < std::ssize(variables_); ++number) {
    const std::vector<Rational>& runs = variable(number).runs;
    if (std::accumulate(runs.begin(), runs.end(), Rational()) == size) diagonals.insert(number);
  }
  return diagonals;
}

std::optional<Rational> Symbols::rational(const Fixed& a) const {
  return a.im == 0 && nodes[a.re].op == Op::constant ? std::optional(nodes[a.re].number) : std::nullopt;
}

std::vector<Class> Symbols::classes(const Rational& size, const std::set<int>& diagonals) const {
  Class current;
  for (const auto& known : variables_) current.variables.push_back(known->runs.empty() ? known->values[0] : Real());
  struct Cursor {
    int diagonal;
    std::size_t run;
    Rational left;
  };
  std::vector<Cursor> cursors;
  for (const int diagonal : diagonals) cursors.push_back({diagonal, 0, variable(diagonal).runs[0]});

  // Rational values are compared; any other stands for itself alone, by the number of its run.
  std::map<std::vector<std::pair<std::size_t, Rational>>, Class> found;
  for (Rational position; position < size; position += current.size) {
    current.size = size - position;
    std::vector<std::pair<std::size_t, Rational>> key;
    for (Cursor& cursor : cursors) {
      const Variable& diagonal = variable(cursor.diagonal);
      if (cursor.left.is_zero()) cursor.left = diagonal.runs.at(++cursor.run);
      const Real& value = current.variables[cursor.diagonal] = diagonal.values[cursor.run];
      key.emplace_back(value.exact() != nullptr ? 0 : cursor.run + 1, value.exact() != nullptr ? *value.exact() : 0);
      current.size = std::min(current.size, cursor.left);
    }
    for (Cursor& cursor : cursors) cursor.left -= current.size;
    const auto [place, is_new] = found.try_emplace(std::move(key), current);
    if (!is_new) place->second.size += current.size;
  }
  std::vector<Class> result;
  for (auto& entry : found) result.push_back(std::move(entry.second));
  return result;
}

std::optional<Rational> Symbols::exact(NodeId node, const Class& where) const {
  if (nodes[node].op == Op::constant) return nodes[node].number;
  check_interrupt();
  std::map<NodeId, Rational> known;
  const auto value = [&](NodeId id) { return known.contains(id) ? &known.at(id) : nullptr; };
  const auto raise = [&](NodeId id, const Rational* base, const Rational& exponent) {
    if (base == nullptr || !exponent.is_integer() || (base->is_zero() && exponent < 0)) return;
    if (abs(exponent) * base->height_bits() > expression::Expression::max_constant_bits) return;
    known[id] = pow(*base, exponent.to_long());
  };
  for (const NodeId id : nodes_below(nodes, {node})) {
    const Node& step = nodes[id];
    const Rational* a = value(step.first);
    const Rational* b = value(step.second);
    if (step.op == Op::constant) known[id] = step.number;
    if (step.op == Op::variable && where.variables[step.variable].exact() != nullptr) {
      known[id] = *where.variables[step.variable].exact();
    }
    if (step.op == Op::add && a != nullptr && b != nullptr) known[id] = *a + *b;
    if (step.op == Op::multiply && a != nullptr && b != nullptr) known[id] = *a * *b;
    if (known.contains(id) && known.at(id).height_bits() > expression::Expression::max_constant_bits) known.erase(id);
    if (step.op == Op::power) raise(id, a, step.number);
    if (step.op == Op::power && a == nullptr && nodes[step.first].op == Op::power) {  // such as sqrt(D)^2
      const Rational* base = value(nodes[step.first].first);
      if (base != nullptr && *base >= 0) raise(id, base, step.number * nodes[step.first].number);
    }
  }
  if (const Rational* result = value(node)) return *result;
  constexpr int trial_bits = 128;  // a ball of radius zero proves a value such as sqrt(0) or sqrt(4)
  const Ball ball = enclose(std::array{Fixed{node}}, where, trial_bits)[0].real();
  const bool is_moderate = ball.is_zero() || std::isnormal(ball.approximate());
  return ball.is_exact() && is_moderate ? std::optional(ball.lower()) : std::nullopt;
}

std::vector<ComplexBall> Symbols::enclose(std::span<const Fixed> formulas, const Class& where, int bits) const {
  check_interrupt();
  std::vector<Ball> variables;
  for (const Real& value : where.variables) variables.push_back(value.enclose(bits));
  expression::Evaluator<Ball> evaluate(nodes, bits);
  std::vector<ComplexBall> values;
  for (const Fixed& formula : formulas) {
    values.push_back(ComplexBall(evaluate(formula.re, variables), evaluate(formula.im, variables)).at_bits(bits));
  }
  return values;
}

std::optional<int> Symbols::sign(NodeId node, const Class& where) const {
  constexpr int most_bits = 1024;  // what this cannot tell from zero is most likely zero
  if (const std::optional<Rational> value = exact(node, where)) return value->sign();
  for (int bits = Ball::default_bits; bits <= most_bits; bits *= 4) {
    const Ball value = enclose(std::array{Fixed{node}}, where, bits)[0].real();
    if (value.is_nonzero()) return value.is_positive() ? 1 : -1;
  }
  return std::nullopt;
}

bool Symbols::is_nowhere_zero(const Fixed& a, const Rational& size) const {
  const std::vector<Class> all = classes(size, diagonals_in(a));
  return std::all_of(all.begin(), all.end(), [&](const Class& where) {
    return sign(a.re, where).value_or(0) != 0 || sign(a.im, where).value_or(0) != 0;
  });
}

Real Symbols::real(NodeId node) const {
  const Class anywhere = classes(1, {})[0];
  if (std::optional<Rational> value = exact(node, anywhere)) return *std::move(value);
  return Real::computed([symbols = *this, node, anywhere](int bits) {
    return symbols.enclose(std::array{Fixed{node}}, anywhere, bits)[0].real();
  });
}

std::string Symbols::text_of(const Fixed& a) const {
  constexpr std::size_t longest = 200;
  std::map<NodeId, std::string> texts;
  for (const NodeId id : nodes_below(nodes, {a.re, a.im})) {
    const Node& node = nodes[id];
    const auto operand = [&](NodeId of) { return nodes[of].op == Op::add ? "(" + texts[of] + ")" : texts[of]; };
    std::string& text = texts[id];
    if (node.op == Op::constant) {
      text = node.number.to_string();
    } else if (labels.contains(id)) {
      text = labels.at(id);
    } else if (node.op == Op::add) {
      text = texts[node.first] + " + " + texts[node.second];
    } else if (node.op == Op::multiply) {
      text = operand(node.first) + "*" + operand(node.second);
    } else if (node.op == Op::power) {
      text = "(" + texts[node.first] + ")^" +
             (node.number.is_integer() ? node.number.to_string() : "(" + node.number.to_string() + ")");
    } else {
      text =
          is_number({id}) ? fmt::format("{:.6g}", real(id).enclose(Ball::default_bits).approximate()) : "diagonal(...)";
    }
    if (text.size() > longest) text = "...";
  }
  if (a.im == 0) return texts[a.re];
  return (a.re == 0 ? "" : texts[a.re] + " + ") + (nodes[a.im].op == Op::add ? "(" + texts[a.im] + ")" : texts[a.im]) +
         "*i";
}

long Symbols::height_bits() const {
  long height = 0;
  for (NodeId id = 0; id < nodes.size(); ++id) height = std::max(height, nodes[id].number.height_bits());
  for (const Source& source : sources) {
    height = std::max({height, source.rows.height_bits(), source.columns.height_bits()});
  }
  for (const auto& known : variables_) {
    for (const Real& value : known->values) height = std::max(height, value.height_bits());
    for (const Rational& run : known->runs) height = std::max(height, run.height_bits());
  }
  return height;
}

}  // namespace rmtcert::detail::matrix
