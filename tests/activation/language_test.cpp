// The language of expressions, its refusals, and the bounds on growth behind them.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "activation/model.hpp"
#include "expression/evaluator.hpp"
#include "rmtcert/activation/activation.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/sampler.hpp"

namespace {

using namespace rmtcert;

void check_refused(const std::string& text, const std::string& cause) {
  BOOST_TEST_CONTEXT(text.substr(0, 60)) {
    BOOST_CHECK_EXCEPTION((void)Activation(text).constants(), InputError, [&](const InputError& error) {
      return std::string(error.what()).find(cause) != std::string::npos;
    });
  }
}

std::string random_expression(test::Sampler& draw, int depth) {
  static const std::vector<std::string> leaves = {"x", "x", "(-x)", "(x-2)", "3", "(-1/2)", "pi"};
  static const std::vector<std::string> forms = {
      "(A+B)",         "(A-B)",         "(A*B)",     "max(A,B)",    "min(A,B)",       "abs(A)",
      "sign(A)",       "tanh(A)",       "exp(A)",    "sin(A)",      "gelu(A)",        "(A)^3",
      "(A/(B))",       "sqrt(A)",       "log(A)",    "silu(A)",     "softplus(A)",    "(A)^2",
      "(A/(1+(B)^2))", "log(1+abs(A))", "cosh(A)",   "sinh(A)",     "atan(A)",        "asinh(A)",
      "erfc(A)",       "lognormcdf(A)", "hazard(A)", "(1/erfc(A))", "(1/sigmoid(A))", "log(softplus(A))"};
  const std::vector<std::string>& choices = depth == 0 ? leaves : forms;
  std::string text;
  for (const char c : choices[draw.integer(0, static_cast<int>(choices.size()) - 1)]) {
    text += c == 'A' || c == 'B' ? random_expression(draw, draw.integer(0, depth - 1)) : std::string(1, c);
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(text_means_what_it_says, *boost::unit_test::tolerance(1e-14)) {
  const double x = -0.75;
  const std::vector<std::pair<const char*, double>> cases = {
      {" relu ", 0},
      {"leaky_relu", x / 100},
      {"leaky_relu(0.2)", x / 5},
      {"leaky_relu(2*x, 1/4)", x / 2},
      {"-x^2", -x * x},
      {"2^3^2*x", 512 * x},
      {"x**2 - 1/2/2", x * x - 0.25},
      {"1-x-x", 1 - 2 * x},
      {"2^-x", std::pow(2, -x)},
      {"1e-1*x+0x1.8p1+.5", x / 10 + 3.5},
      {"max(x,-1,2*x)", x},
      {"gelu", x * std::erfc(-x / std::sqrt(2.0)) / 2},
      {"silu", x / (1 + std::exp(-x))},
      {"softplus(x)*sign(x)", -std::log(1 + std::exp(x))},
      {"LeakyReLU(0.1)", x / 10},
      {"prelu", x / 4},
      {"elu(2)", 2 * std::expm1(x)},
      {"celu(x, 2)", 2 * std::expm1(x / 2)},
      {"SELU", 1.7580993408473766 * std::expm1(x)},
      {"relu6(-10*x)+relu6(-x)", 6.75},
      {"swish(2)", x / (1 + std::exp(-2 * x))},
      {"mish", x * std::tanh(std::log1p(std::exp(x)))},
      {"gelu_tanh", x * (1 + std::tanh(0.7978845608028654 * (x + 0.044715 * x * x * x))) / 2},
      {"quick_gelu", x / (1 + std::exp(-1.702 * x))},
      {"softsign", x / 1.75},
      {"squareplus", (x + std::sqrt(x * x + 4)) / 2},
      {"LogSigmoid", -std::log1p(std::exp(-x))},
      {"hardtanh(-0.5, 2)", -0.5},
      {"hardtanh(4*x)+hardsigmoid(x)", -1 + 0.375},
      {"hardswish", x * 0.375},
      {"tanhshrink", x - std::tanh(x)},
      {"softshrink", -0.25},
      {"hardshrink(x)+hardshrink(x, 1)+heaviside(-x)", x + 1},
      {"sech(x)+square(x)+log1p(x^2)", 1 / std::cosh(x) + x * x + std::log1p(x * x)},
      {"expm1(x)+pow(2, x)+e^x", 2 * std::exp(x) - 1 + std::pow(2, x)},
      {"(1-erf(x))*(1+erf(x))*(1-tanh(x))", (1 - std::erf(x) * std::erf(x)) * (1 - std::tanh(x))},
      {"sqrt(abs(x))+cos(pi*x)", std::sqrt(0.75) - std::sqrt(0.5)}};
  for (const auto& [text, expected] : cases) BOOST_TEST(Activation(text)(x) == expected, text);
  BOOST_TEST(Activation("softplus")(1000) == 1000.0);
  BOOST_TEST(Activation(Activation::leaky_relu(Rational(-1, 3)).text())(-3) == 1.0);
}

BOOST_AUTO_TEST_CASE(malformed_text_is_refused_with_its_cause) {
  check_refused("", "expected a number");
  check_refused("2x", "expected an operator at character 2");
  check_refused("tanh(x", "expected ')'");
  check_refused("x+tanh", "expected '(' after tanh");
  check_refused("softmax", "'softmax' is not");
  check_refused("max(x)", "two or more");
  check_refused("sin(x,x)", "one argument");
  check_refused("elu(x,1,2)", "at most two arguments");
  check_refused("clip(x,1)", "takes three arguments");
  check_refused("x+leaky_relu(0.2)", "leaky_relu(x, SLOPE)");
  check_refused("x/(1-1)", "divides by zero");
  check_refused("x*9^9^9", "too many digits");
  check_refused("x^100000", "exponent");
  check_refused(std::string(5000, '(') + "x" + std::string(5000, ')'), "nested");
  check_refused(std::string(5000, '-') + "x", "nested");
}

BOOST_AUTO_TEST_CASE(constants_are_refused) {
  for (const char* text : {"3", "pi", "x-x", "0*x", "sin(x)^2+cos(x)^2", "sign(x)^2", "sigmoid(x)+sigmoid(-x)",
                           "relu(-abs(x))", "log(exp(x))-x", "abs(sign(x^2-2))"}) {
    check_refused(text, "constant");
  }
}

BOOST_AUTO_TEST_CASE(what_is_not_proved_square_integrable_is_refused) {
  for (const char* text : {"1/x", "log", "sqrt(x)", "1/(x-100)", "1/(x-1e9)", "1/cos(x)", "tanh(1/x)", "exp(x^2)",
                           "exp(x^2/4)", "exp(x^3)", "exp(exp(x))", "sqrt(1e6-x)", "x+log(-1)", "1/(x^2-2)"}) {
    check_refused(text, "square-integrable");
  }
  BOOST_CHECK_NO_THROW((void)Activation("log(1+abs(sign(3*x-1))+x^2)").constants());
  BOOST_CHECK_NO_THROW((void)Activation("exp(x^2)").constants(Rational(1, 5)));
  BOOST_CHECK_THROW((void)Activation("tanh").constants(0), InputError);
}

BOOST_AUTO_TEST_CASE(growth_bounds_hold_for_random_expressions) {
  test::Sampler draw;
  int accepted = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const std::string text = random_expression(draw, 4);
    std::optional<Activation> f;
    try {
      f.emplace(text);
    } catch (const InputError&) {
      continue;
    }
    ++accepted;
    detail::activation::Evaluator<Ball> evaluate(f->model().expression, 256);
    for (int point = 0; point < 30; ++point) {
      const Ball x(draw.positive(0, 4) * (point % 2 == 0 ? 1 : -1), 256);
      const Ball size = abs(evaluate(f->model().root, x));
      BOOST_TEST_REQUIRE((is_less(f->model().growth.bound(x), size) != Truth::yes), text << " at " << x);
    }
  }
  BOOST_TEST(accepted > 100);
}
