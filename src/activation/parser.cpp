#include "activation/parser.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr std::size_t max_length = 30'000;
constexpr int max_depth = 50;
constexpr NodeId max_nodes = 500;

constexpr std::array<std::pair<std::string_view, Op>, 9> primitives = {{{"exp", Op::exp},
                                                                        {"log", Op::log},
                                                                        {"sin", Op::sin},
                                                                        {"cos", Op::cos},
                                                                        {"tanh", Op::tanh},
                                                                        {"erf", Op::erf},
                                                                        {"sigmoid", Op::sigmoid},
                                                                        {"softplus", Op::softplus},
                                                                        {"sign", Op::sign}}};
constexpr std::array<std::string_view, 9> composites = {"identity", "relu", "leaky_relu", "abs", "gelu",
                                                        "silu",     "sqrt", "max",        "min"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

std::optional<Op> find_primitive(std::string_view name) {
  for (const auto& [known, op] : primitives) {
    if (known == name) return op;
  }
  return std::nullopt;
}

bool is_function(std::string_view name) {
  return find_primitive(name) || std::find(composites.begin(), composites.end(), name) != composites.end();
}

class Parser {
 public:
  Parser(std::string_view text, Expression& expression) : text_(text), nodes_(expression) {}

  NodeId whole() {
    if (text_.size() > max_length) throw InputError("it is longer than " + std::to_string(max_length) + " characters");
    skip_spaces();
    first_position_ = position_;
    const NodeId root = sum();
    if (!is_at_end()) fail("expected an operator");
    return root;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(cause +
                     (position_ < text_.size() ? " at character " + std::to_string(position_ + 1) : " at its end"));
  }

  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
  }

  void skip_spaces() {
    while (is_space(peek())) ++position_;
  }

  bool is_at_end() {
    skip_spaces();
    return position_ == text_.size();
  }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!text_.substr(position_).starts_with(token)) return false;
    position_ += token.size();
    return true;
  }

  NodeId sum() {
    for (NodeId result = product();;) {
      if (accept("+")) {
        result = nodes_.add(result, product());
      } else if (accept("-")) {
        result = nodes_.subtract(result, product());
      } else {
        return result;
      }
    }
  }

  NodeId product() {
    for (NodeId result = signed_power();;) {
      if (accept("*")) {
        result = nodes_.multiply(result, signed_power());
      } else if (accept("/")) {
        result = nodes_.multiply(result, nodes_.power(signed_power(), -1));
      } else {
        return result;
      }
    }
  }

  /// Every cycle of the grammar passes through here.
  NodeId signed_power() {
    if (++depth_ > max_depth) fail("it is nested more than " + std::to_string(max_depth) + " deep");
    const NodeId result = accept("-") ? nodes_.negate(signed_power()) : accept("+") ? signed_power() : power();
    if (nodes_.size() > max_nodes) throw InputError("it has more than " + std::to_string(max_nodes) + " operations");
    --depth_;
    return result;
  }

  NodeId power() {
    const NodeId base = atom();
    if (!accept("^") && !accept("**")) return base;
    const NodeId exponent = signed_power();
    if (nodes_[exponent].op == Op::constant) return nodes_.power(base, Rational(nodes_[exponent].number));
    return nodes_.apply(Op::exp, nodes_.multiply(exponent, nodes_.apply(Op::log, base)));
  }

  NodeId atom() {
    if (accept("(")) {
      const NodeId inner = sum();
      if (!accept(")")) fail("expected ')'");
      return inner;
    }
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    if (!is_letter(peek())) fail("expected a number, x, a function or '('");
    return named();
  }

  NodeId number() {
    const std::size_t start = position_;
    const bool is_hexadecimal = peek() == '0' && (peek(1) | ' ') == 'x';
    if (is_hexadecimal) position_ += 2;
    const auto is_hex_letter = [&](char c) { return is_hexadecimal && (c | ' ') >= 'a' && (c | ' ') <= 'f'; };
    while (is_digit(peek()) || peek() == '.' || is_hex_letter(peek())) ++position_;
    const std::size_t marker = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() | ' ') == (is_hexadecimal ? 'p' : 'e') && is_digit(peek(marker))) {
      position_ += marker;
      while (is_digit(peek())) ++position_;
    }
    return nodes_.constant(Rational::parse(text_.substr(start, position_ - start)));
  }

  NodeId named() {
    const std::size_t start = position_;
    while (is_letter(peek()) || is_digit(peek())) ++position_;
    const std::string name(text_.substr(start, std::min<std::size_t>(position_ - start, 40)));
    if (name == "x") return nodes_.variable();
    if (name == "pi") return nodes_.pi();
    if (!is_function(name)) {
      throw InputError("'" + name + "' is not x, pi or one of identity, relu, leaky_relu, abs, sign, tanh, sigmoid, " +
                       "erf, sin, cos, softplus, gelu, silu, exp, log, sqrt, max and min");
    }
    const bool is_first = start == first_position_;
    if (is_first && is_at_end()) return call(name, {nodes_.variable()});
    if (!accept("(")) fail("expected '(' after " + name);
    std::vector<NodeId> arguments = {sum()};
    while (accept(",")) arguments.push_back(sum());
    if (!accept(")")) fail("expected ')'");
    if (name == "leaky_relu" && arguments.size() == 1 && nodes_[arguments[0]].is_constant) {
      if (!is_first || !is_at_end()) throw InputError("inside an expression, write leaky_relu(x, SLOPE)");
      arguments.insert(arguments.begin(), nodes_.variable());
    }
    return call(name, arguments);
  }

  NodeId call(const std::string& name, const std::vector<NodeId>& arguments) {
    if (name == "max" || name == "min") return extremum(name, arguments);
    if (name == "leaky_relu") return leaky_relu(arguments);
    if (arguments.size() != 1) throw InputError(name + " takes one argument");
    const NodeId u = arguments[0];
    if (const std::optional<Op> op = find_primitive(name)) return nodes_.apply(*op, u);
    if (name == "relu") return nodes_.max(u, nodes_.constant(0));
    if (name == "abs") return nodes_.abs(u);
    if (name == "sqrt") return nodes_.power(u, Rational(1, 2));
    if (name == "silu") return nodes_.multiply(u, nodes_.apply(Op::sigmoid, u));
    return name == "gelu" ? gelu(u) : u;
  }

  NodeId extremum(const std::string& name, const std::vector<NodeId>& arguments) {
    if (arguments.size() < 2) throw InputError(name + " takes two or more arguments");
    NodeId result = arguments[0];
    for (std::size_t i = 1; i < arguments.size() && nodes_.size() <= max_nodes; ++i) {
      result = name == "max" ? nodes_.max(result, arguments[i]) : nodes_.min(result, arguments[i]);
    }
    return result;
  }

  NodeId leaky_relu(const std::vector<NodeId>& arguments) {
    if (arguments.size() > 2) throw InputError("leaky_relu takes an argument and a slope");
    const NodeId slope = arguments.size() == 2 ? arguments[1] : nodes_.constant(Rational(1, 100));
    const NodeId zero = nodes_.constant(0);
    const NodeId above = nodes_.max(arguments[0], zero);
    return nodes_.add(above, nodes_.multiply(slope, nodes_.min(arguments[0], zero)));
  }

  /// u (1 + erf(u / sqrt 2)) / 2
  NodeId gelu(NodeId u) {
    const NodeId half = nodes_.constant(Rational(1, 2));
    const NodeId error_function = nodes_.apply(Op::erf, nodes_.multiply(u, nodes_.power(half, Rational(1, 2))));
    return nodes_.multiply(u, nodes_.add(half, nodes_.multiply(half, error_function)));
  }

  std::string_view text_;
  Expression& nodes_;
  std::size_t position_ = 0;
  std::size_t first_position_ = 0;
  int depth_ = 0;
};

}  // namespace

NodeId parse(std::string_view text, Expression& expression) { return Parser(text, expression).whole(); }

}  // namespace rmtcert::detail::activation
