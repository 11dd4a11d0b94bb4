#include "expression/functions.hpp"

#include <algorithm>
#include <array>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::expression {
namespace {

template <Op op>
NodeId primitive(Expression& nodes, NodeId u) {
  return nodes.apply(op, u);
}

NodeId over_root_two(Expression& nodes, NodeId u) {
  return nodes.multiply(u, nodes.power(nodes.constant(Rational(1, 2)), Rational(1, 2)));
}

/// u (1 + erf(u / sqrt 2)) / 2
NodeId gelu(Expression& nodes, NodeId u) {
  const NodeId half = nodes.constant(Rational(1, 2));
  const NodeId error_function = nodes.apply(Op::erf, over_root_two(nodes, u));
  return nodes.multiply(u, nodes.add(half, nodes.multiply(half, error_function)));
}

/// exp(-u^2 / 2) / sqrt(2 pi)
NodeId normpdf(Expression& nodes, NodeId u) {
  const NodeId square = nodes.power(u, 2);
  const NodeId bell = nodes.apply(Op::exp, nodes.multiply(nodes.constant(Rational(-1, 2)), square));
  const NodeId pi = nodes.pi();
  return nodes.multiply(bell, nodes.power(nodes.multiply(nodes.constant(2), pi), Rational(-1, 2)));
}

/// erfc(-u / sqrt 2) / 2
NodeId normcdf(Expression& nodes, NodeId u) {
  const NodeId twice = nodes.apply(Op::erfc, nodes.negate(over_root_two(nodes, u)));
  return nodes.multiply(nodes.constant(Rational(1, 2)), twice);
}

struct NamedFunction {
  std::string_view name;
  NodeId (*build)(Expression&, NodeId);  ///< null if it can take several arguments
};

constexpr std::array<NamedFunction, 27> named_functions = {{
    {"identity", [](Expression&, NodeId u) { return u; }},
    {"relu", [](Expression& nodes, NodeId u) { return nodes.max(u, nodes.constant(0)); }},
    {"leaky_relu", nullptr},
    {"abs", [](Expression& nodes, NodeId u) { return nodes.abs(u); }},
    {"sign", primitive<Op::sign>},
    {"tanh", primitive<Op::tanh>},
    {"sigmoid", primitive<Op::sigmoid>},
    {"erf", primitive<Op::erf>},
    {"sin", primitive<Op::sin>},
    {"cos", primitive<Op::cos>},
    {"softplus", primitive<Op::softplus>},
    {"gelu", gelu},
    {"silu", [](Expression& nodes, NodeId u) { return nodes.multiply(u, nodes.apply(Op::sigmoid, u)); }},
    {"exp", primitive<Op::exp>},
    {"log", primitive<Op::log>},
    {"sqrt", [](Expression& nodes, NodeId u) { return nodes.power(u, Rational(1, 2)); }},
    {"max", nullptr},
    {"min", nullptr},
    {"cosh", primitive<Op::cosh>},
    {"sinh", primitive<Op::sinh>},
    {"atan", primitive<Op::atan>},
    {"asinh", primitive<Op::asinh>},
    {"erfc", primitive<Op::erfc>},
    {"normpdf", normpdf},
    {"normcdf", normcdf},
    {"lognormcdf", primitive<Op::lognormcdf>},
    {"hazard", primitive<Op::hazard>},
}};

const NamedFunction* find_function(std::string_view name) {
  const auto* found = std::find_if(named_functions.begin(), named_functions.end(),
                                   [&](const NamedFunction& function) { return function.name == name; });
  return found == named_functions.end() ? nullptr : found;
}

NodeId extremum(Expression& nodes, const std::string& name, const std::vector<NodeId>& arguments) {
  if (arguments.size() < 2) throw InputError(name + " takes two or more arguments");
  NodeId result = arguments[0];
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    result = name == "max" ? nodes.max(result, arguments[i]) : nodes.min(result, arguments[i]);
  }
  return result;
}

NodeId leaky_relu(Expression& nodes, const std::vector<NodeId>& arguments) {
  if (arguments.size() > 2) throw InputError("leaky_relu takes an argument and a slope");
  const NodeId slope = arguments.size() == 2 ? arguments[1] : nodes.constant(Rational(1, 100));
  const NodeId zero = nodes.constant(0);
  const NodeId above = nodes.max(arguments[0], zero);
  return nodes.add(above, nodes.multiply(slope, nodes.min(arguments[0], zero)));
}

}  // namespace

bool is_function(std::string_view name) { return find_function(name) != nullptr; }

std::string function_names() {
  std::string names;
  for (const NamedFunction& function : named_functions) {
    if (!names.empty()) names += &function == &named_functions.back() ? " and " : ", ";
    names += function.name;
  }
  return names;
}

NodeId call_function(Expression& nodes, const std::string& name, const std::vector<NodeId>& arguments) {
  if (name == "max" || name == "min") return extremum(nodes, name, arguments);
  if (name == "leaky_relu") return leaky_relu(nodes, arguments);
  if (arguments.size() != 1) throw InputError(name + " takes one argument");
  return find_function(name)->build(nodes, arguments[0]);
}

NodeId general_power(Expression& nodes, NodeId base, NodeId exponent) {
  if (nodes[exponent].op == Op::constant) return nodes.power(base, Rational(nodes[exponent].number));
  return nodes.apply(Op::exp, nodes.multiply(exponent, nodes.apply(Op::log, base)));
}

}  // namespace rmtcert::detail::expression
