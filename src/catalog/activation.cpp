#include "catalog/activation.hpp"

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

constexpr const char* activation_help =
    "A name, such as relu, leaky_relu, elu, tanh, sigmoid, erf, softplus, gelu, silu or mish, or an expression in x";

Option slope_option() { return {"slope", Type::number, "The slope of leaky_relu for negative x (default 0.01)"}; }

Rational read_variance(Arguments& arguments, const std::string& matrix) {
  const std::string sigma = "sigma-" + matrix;
  const std::string variance = "variance-" + matrix;
  const bool is_given = arguments.has(sigma) || arguments.has(variance);
  const std::string name = is_given ? arguments.one_of({sigma, variance}) : sigma;
  const Rational value = arguments.number(name, 1);
  if (value.sign() <= 0) throw InputError("--" + name + " must be positive, and is " + value.to_string());
  return name == sigma ? value * value : value;
}

Activation parse_activation(Arguments& arguments) {
  const std::string text = arguments.text("activation");
  if (!arguments.has("slope")) return Activation(text);
  if (text != "leaky_relu") {
    throw InputError("--slope goes with the bare name leaky_relu; in an expression, write leaky_relu(x, SLOPE)");
  }
  return Activation::leaky_relu(arguments.number("slope"));
}

Quantity make_constants(Arguments& arguments) {
  const Activation activation = read_activation(arguments);
  const auto [variance_w, variance_x] = read_variances(arguments);
  return activation.quantity(variance_w * variance_x);
}

}  // namespace

Options scale_options() {
  return {{"sigma-w", Type::number, "The standard deviation of the entries of W (default 1)"},
          {"sigma-x", Type::number, "The standard deviation of the entries of X (default 1)"},
          {"variance-w", Type::number, "The square of --sigma-w, in its place"},
          {"variance-x", Type::number, "The square of --sigma-x, in its place"}};
}

Options activation_options() {
  return {{"activation", Type::text, activation_help, "NAME_OR_EXPRESSION"}, slope_option()};
}

std::pair<Rational, Rational> read_variances(Arguments& arguments) {
  return {read_variance(arguments, "w"), read_variance(arguments, "x")};
}

Activation read_activation(Arguments& arguments) { return arguments.shared("activation", parse_activation); }

ActivationConstants read_constants(Arguments& arguments) {
  return arguments.shared("constants", [](Arguments& given) {
    const Activation activation = read_activation(given);
    const auto [variance_w, variance_x] = read_variances(given);
    return activation.constants(variance_w * variance_x);
  });
}

Model activation_model() {
  const Options own = {{"activation", Type::text, activation_help, "NAME_OR_EXPRESSION", true}, slope_option()};
  const Usage usage{"activation", "", "The Gaussian constants of an activation: its mean, eta and zeta",
                    "rmtcert activation tanh --sigma-w 2 --digits 30", own + scale_options()};
  return {usage.model, usage.summary, read_activation, {{usage, make_constants}}};
}

}  // namespace rmtcert::catalog
