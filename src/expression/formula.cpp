#include "expression/formula.hpp"

#include <algorithm>
#include <string>

#include "expression/functions.hpp"

namespace rmtcert::detail::expression {
namespace {

/// The analyses of a function of x are recursive, and some are quadratic in its size.
constexpr NodeId max_formula_nodes = 500;
constexpr std::size_t longest_quoted_name = 40;

NodeId translate_within(const Syntax& syntax, Expression& nodes, const Resolver& resolve, NodeId limit);

void require_small(const Expression& nodes, const Place& place, NodeId limit) {
  if (nodes.size() <= limit) return;
  throw TextError(place, "it has more than " + std::to_string(max_formula_nodes) + " operations");
}

NodeId translate_call(const Syntax& call, Expression& nodes, const Resolver& resolve, NodeId limit) {
  std::vector<NodeId> arguments;
  arguments.reserve(call.operands.size());
  for (const Syntax& operand : call.operands) arguments.push_back(translate_within(operand, nodes, resolve, limit));
  if (call.name == "leaky_relu" && arguments.size() == 1 && nodes[arguments[0]].is_constant) {
    throw InputError("inside an expression, write leaky_relu(x, SLOPE)");
  }
  return call_function(nodes, call.name, arguments);
}

NodeId translate_top(const Syntax& syntax, Expression& nodes, const Resolver& resolve, NodeId limit) {
  const auto operand = [&](std::size_t i) { return translate_within(syntax.operands[i], nodes, resolve, limit); };
  switch (syntax.kind) {
    case Syntax::Kind::number:
      return nodes.constant(syntax.number);
    case Syntax::Kind::name:
      return syntax.name == "pi" ? nodes.pi() : resolve(syntax);
    case Syntax::Kind::call:
      return is_function(syntax.name) ? translate_call(syntax, nodes, resolve, limit) : resolve(syntax);
    case Syntax::Kind::sum:
    case Syntax::Kind::product: {
      NodeId result = operand(0);
      for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
        result = syntax.kind == Syntax::Kind::sum ? nodes.add(result, operand(i)) : nodes.multiply(result, operand(i));
      }
      return result;
    }
    case Syntax::Kind::negation:
      return nodes.negate(operand(0));
    case Syntax::Kind::reciprocal:
      return nodes.power(operand(0), -1);
    case Syntax::Kind::power: {
      const NodeId base = operand(0);
      return general_power(nodes, base, operand(1));
    }
    default:
      return resolve(syntax);
  }
}

NodeId translate_within(const Syntax& syntax, Expression& nodes, const Resolver& resolve, NodeId limit) {
  try {
    const NodeId result = translate_top(syntax, nodes, resolve, limit);
    require_small(nodes, syntax.place, limit);
    return result;
  } catch (const TextError&) {
    throw;
  } catch (const InputError& error) {
    throw TextError(syntax.place, error.what());
  }
}

std::string at_character(std::string_view text, std::size_t offset) {
  return offset < text.size() ? " at character " + std::to_string(offset + 1) : " at its end";
}

Syntax parse_with_characters(std::string_view text) {
  try {
    return parse_formula(text);
  } catch (const TextError& error) {
    throw InputError(error.cause + at_character(text, error.place.offset));
  }
}

}  // namespace

NodeId translate(const Syntax& syntax, Expression& nodes, const Resolver& resolve) {
  return translate_within(syntax, nodes, resolve, nodes.size() + max_formula_nodes);
}

NodeId parse(std::string_view text, Expression& nodes, NodeId x) {
  const auto variable = [&] { return x < 0 ? nodes.variable() : x; };
  const Resolver resolve = [&](const Syntax& word) {
    if (word.kind == Syntax::Kind::name && word.name == "x") return variable();
    if (word.kind == Syntax::Kind::name && word.name == "e") return nodes.apply(Op::exp, nodes.constant(1));
    const std::string next =
        at_character(text, text.find_first_not_of(" \t\r\n", word.place.offset + word.name.size()));
    if (word.name == "x" || word.name == "pi" || word.name == "e") throw InputError("expected an operator" + next);
    if (is_function(word.name)) throw InputError("expected '(' after " + word.name + next);
    throw InputError("'" + word.name.substr(0, longest_quoted_name) + "' is not x, pi or one of " + function_names());
  };
  const Syntax whole = parse_with_characters(text);
  try {
    if (whole.kind == Syntax::Kind::name && is_function(whole.name)) {
      return call_function(nodes, whole.name, {variable()});
    }
    if (whole.kind == Syntax::Kind::call && has_settings(whole.name)) {
      std::vector<NodeId> arguments;
      for (const Syntax& operand : whole.operands) arguments.push_back(translate(operand, nodes, resolve));
      if (nodes[arguments[0]].is_constant) arguments.insert(arguments.begin(), variable());
      return call_function(nodes, whole.name, arguments);
    }
    return translate(whole, nodes, resolve);
  } catch (const TextError& error) {
    throw InputError(error.cause);
  }
}

}  // namespace rmtcert::detail::expression
