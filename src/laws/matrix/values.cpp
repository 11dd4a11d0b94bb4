#include "laws/matrix/values.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "expression/functions.hpp"
#include "laws/matrix/pencil.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// A function's value, once it is proved to have one at every position.
Sum checked_value(Algebra& algebra, NodeId node, const Rational& size, const std::string& what) {
  constexpr int domain_bits = 512;
  const std::array value{Fixed{node}};
  for (const Class& where : algebra.classes(size.is_zero() ? 1 : size, algebra.diagonals_in(value[0]))) {
    if (algebra.enclose(value, where, Ball::default_bits)[0].is_finite()) continue;
    if (algebra.enclose(value, where, domain_bits)[0].is_finite()) continue;
    throw InputError(what + " has no real value here" +
                     (size.is_zero() ? "" : ": the diagonal is singular, or out of its domain"));
  }
  return algebra.of(value[0], size);
}

Sum activation_of(Algebra& algebra, FeatureMaker& features, const std::string& name,
                  const std::vector<Sum>& arguments) {
  const Sum* random = nullptr;
  std::string text;
  for (const Sum& argument : arguments) {
    text += text.empty() ? "" : ", ";
    if (!argument.is_fixed()) {
      if (std::exchange(random, &argument) != nullptr) throw InputError("an activation takes one random matrix");
      text += "x";
      continue;
    }
    const std::optional<Rational> number = algebra.rational(algebra.fixed(argument));
    if (!argument.is_number() || !number) {
      throw InputError("the other arguments of an activation must be rational numbers");
    }
    text += number->to_string();
  }
  return features.apply(algebra, Activation(name + "(" + text + ")"), *random);
}

}  // namespace

Sum random_matrix(Algebra& algebra, Source source) {
  const std::optional<int> sign = algebra.sign(source.variance, algebra.classes(1, {})[0]);
  if (!sign) throw InputError("the variance cannot be told from zero");
  if (*sign < 0) throw InputError("a variance must not be negative");
  source.name = "unnamed" + std::to_string(algebra.sources.size() + 1);
  algebra.sources.push_back(std::move(source));
  return algebra.scaled(algebra.number(*sign), algebra.of_source(static_cast<int>(algebra.sources.size()) - 1));
}

Sum diagonal_matrix(Algebra& algebra, const std::vector<Real>& values, std::vector<Rational> runs) {
  if (values.size() > max_diagonal_values) {
    throw InputError("a diagonal takes at most " + std::to_string(max_diagonal_values) + " values, not " +
                     std::to_string(values.size()) + "; give equal values once, with their multiplicity");
  }
  if (values.empty() || (runs.size() != 1 && runs.size() != values.size())) {
    throw InputError("the sizes do not fit: " + std::to_string(values.size()) + " values have " +
                     std::to_string(runs.size()) + " multiplicities");
  }
  runs.resize(values.size(), Rational(runs[0]));
  const Rational size = std::accumulate(runs.begin(), runs.end(), Rational());
  return algebra.of(Fixed{algebra.add_variable({values, std::move(runs)})}, size);
}

Sum power_of(Algebra& algebra, const Sum& base, NodeId exponent, const expression::Place& place) {
  if (base.rows != base.columns) {
    throw InputError("a matrix of size " + base.size_text() + " is not square, and has no power");
  }
  if (base.is_fixed() && algebra.fixed(base).im == 0) {
    const NodeId power = expression::general_power(algebra.nodes, algebra.fixed(base).re, exponent);
    return checked_value(algebra, power, base.rows, "the power");
  }
  const std::optional<Rational> power = algebra.rational({exponent});
  if (!power || !power->is_integer())
    throw InputError("the power of a random or complex matrix must be a whole number");
  if (abs(*power) > max_nodes) {
    throw InputError("the expression is too large: a power is at most " + std::to_string(max_nodes));
  }
  const Sum factor = *power < 0 ? algebra.inverse(base, place) : base;
  Sum result = algebra.of(algebra.number(1), base.rows);
  for (long k = 0; k < abs(*power); ++k) result = algebra.multiply(result, factor);
  return result;
}

Sum function_of(Algebra& algebra, FeatureMaker& features, const std::string& name, const std::vector<Sum>& arguments) {
  if (!std::ranges::all_of(arguments, &Sum::is_fixed)) return activation_of(algebra, features, name, arguments);
  std::vector<NodeId> operands;
  Sum sized = algebra.of(Fixed());
  for (const Sum& argument : arguments) {
    const Fixed value = algebra.fixed(argument);
    if (value.im != 0) throw InputError(name + " takes real arguments");
    operands.push_back(value.re);
    sized = algebra.add(sized, argument);
  }
  const NodeId node = expression::call_function(algebra.nodes, name, operands);
  if (operands.size() == 1) algebra.labels.try_emplace(node, name + "(" + algebra.text_of({operands[0]}) + ")");
  return checked_value(algebra, node, sized.rows, name);
}

}  // namespace rmtcert::detail::matrix
