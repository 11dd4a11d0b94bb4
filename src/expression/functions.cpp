#include "expression/functions.hpp"

#include <algorithm>
#include <array>

#include "expression/formula.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::expression {
namespace {

/// One operation, or a formula in its arguments x, a and b.
struct NamedFunction {
  std::string_view name;
  std::string_view formula;
  /// Of a and b, as far as it takes them. `required` stands for one that has no default.
  std::array<std::string_view, 2> defaults;
  Op op = Op::constant;
};

constexpr std::string_view required = "?";

constexpr NamedFunction primitive(std::string_view name, Op op) { return {.name = name, .op = op}; }

// Constants and defaults are PyTorch's. `abs`, `max` and `min` have builders of their own.
constexpr auto named_functions = std::to_array<NamedFunction>({
    {"identity", "x"},
    {"relu", "max(x, 0)"},
    {"leaky_relu", "max(x, 0) + a*min(x, 0)", {"1/100"}},
    {"abs"},
    primitive("sign", Op::sign),
    primitive("tanh", Op::tanh),
    primitive("sigmoid", Op::sigmoid),
    primitive("erf", Op::erf),
    primitive("sin", Op::sin),
    primitive("cos", Op::cos),
    {"tan", "sin(x)/cos(x)"},
    primitive("softplus", Op::softplus),
    {"gelu", "x*normcdf(x)"},
    {"silu", "x*sigmoid(x)"},
    primitive("exp", Op::exp),
    primitive("log", Op::log),
    {"sqrt", "x^(1/2)"},
    {"max"},
    {"min"},
    primitive("cosh", Op::cosh),
    primitive("sinh", Op::sinh),
    primitive("atan", Op::atan),
    primitive("asinh", Op::asinh),
    primitive("erfc", Op::erfc),
    {"normpdf", "exp(-1/2*x^2) * (2*pi)^(-1/2)"},
    {"normcdf", "1/2*erfc(-(x*sqrt(1/2)))"},
    primitive("lognormcdf", Op::lognormcdf),
    primitive("hazard", Op::hazard),
    {"elu", "max(x, 0) + a*(exp(min(x, 0)) - 1)", {"1"}},
    {"celu", "max(x, 0) + a*(exp(min(x, 0)/a) - 1)", {"1"}},
    {"selu", "1.0507009873554804934193349852946 * elu(x, 1.6732632423543772848170429916717)"},
    {"prelu", "leaky_relu(x, a)", {"1/4"}},
    {"relu6", "clip(x, 0, 6)"},
    {"swish", "x*sigmoid(a*x)", {"1"}},
    {"mish", "x*tanh(softplus(x))"},
    {"gelu_tanh", "x*sigmoid(sqrt(8/pi)*(x + 0.044715*x^3))"},
    {"quick_gelu", "swish(x, 1.702)"},
    {"softsign", "x/(1 + abs(x))"},
    {"squareplus", "(x + sqrt(x^2 + a))/2", {"4"}},
    {"log_sigmoid", "-softplus(-x)"},
    {"hardtanh", "clip(x, a, b)", {"-1", "1"}},
    {"hardsigmoid", "clip(x/6 + 1/2, 0, 1)"},
    {"hardswish", "x*hardsigmoid(x)"},
    {"tanhshrink", "x - tanh(x)"},
    {"softshrink", "x - clip(x, -a, a)", {"1/2"}},
    {"hardshrink", "x*(relu(sign(x - a)) + relu(sign(-x - a)))", {"1/2"}},
    {"step", "(1 + sign(x))/2"},
    {"sech", "1/cosh(x)"},
    {"square", "x^2"},
    {"log1p", "log(1 + x)"},
    {"expm1", "exp(x) - 1"},
    {"pow", "x^a", {required}},
    {"clip", "min(max(x, a), b)", {required, required}},
});

/// Other libraries' names, as `folded` gives them.
constexpr auto aliases = std::to_array<std::pair<std::string_view, std::string_view>>({{"linear", "identity"},
                                                                                       {"logistic", "sigmoid"},
                                                                                       {"expit", "sigmoid"},
                                                                                       {"sgn", "sign"},
                                                                                       {"heaviside", "step"},
                                                                                       {"ln", "log"},
                                                                                       {"arctan", "atan"},
                                                                                       {"arcsinh", "asinh"},
                                                                                       {"maximum", "max"},
                                                                                       {"minimum", "min"},
                                                                                       {"clamp", "clip"}});

/// In lower case and without underscores, so that `LeakyReLU` is `leaky_relu`.
std::string folded(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (c != '_') result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

const NamedFunction* find_function(std::string_view name) {
  std::string key = folded(name);
  for (const auto& [alias, meaning] : aliases) {
    if (key == alias) key = meaning;
  }
  const auto* found = std::find_if(named_functions.begin(), named_functions.end(),
                                   [&](const NamedFunction& function) { return folded(function.name) == key; });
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

void require_count(const NamedFunction& function, std::size_t count) {
  constexpr std::array<const char*, 3> words = {"one", "two", "three"};
  const auto fewest = static_cast<std::size_t>(std::ranges::count(function.defaults, required));
  const auto most = function.defaults.size() - std::ranges::count(function.defaults, std::string_view());
  if (count > fewest && count <= most + 1) return;
  throw InputError(std::string(function.name) + " takes " + (fewest < most ? "at most " : "") + words.at(most) +
                   (most == 0 ? " argument" : " arguments"));
}

}  // namespace

bool is_function(std::string_view name) { return find_function(name) != nullptr; }

bool is_power(std::string_view name) { return find_function(name) == find_function("pow"); }

bool has_settings(std::string_view name) {
  const NamedFunction* function = find_function(name);
  return function != nullptr && !function->defaults[0].empty() && function->defaults[0] != required;
}

std::string function_names() {
  std::string names;
  for (const NamedFunction& function : named_functions) {
    if (!names.empty()) names += &function == &named_functions.back() ? " and " : ", ";
    names += function.name;
  }
  return names;
}

NodeId call_function(Expression& nodes, const std::string& name, const std::vector<NodeId>& arguments) {
  const NamedFunction& function = *find_function(name);
  if (function.name == "max" || function.name == "min") return extremum(nodes, std::string(function.name), arguments);
  require_count(function, arguments.size());
  if (function.name == "abs") return nodes.abs(arguments[0]);
  if (function.formula.empty()) return nodes.apply(function.op, arguments[0]);
  const Resolver argument = [&](const Syntax& word) {
    const std::size_t index = std::string_view("xab").find(word.name);
    return index < arguments.size() ? arguments[index] : parse(function.defaults.at(index - 1), nodes);
  };
  try {
    return translate(parse_formula(function.formula), nodes, argument);
  } catch (const TextError& error) {  // its place is not in the user's text
    throw InputError(error.cause);
  }
}

NodeId general_power(Expression& nodes, NodeId base, NodeId exponent) {
  if (nodes[exponent].op == Op::constant) return nodes.power(base, Rational(nodes[exponent].number));
  const Node& node = nodes[base];
  const NodeId logarithm = node.op == Op::exp ? node.first : nodes.apply(Op::log, base);
  return nodes.apply(Op::exp, nodes.multiply(exponent, logarithm));
}

}  // namespace rmtcert::detail::expression
