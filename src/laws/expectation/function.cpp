#include "laws/expectation/function.hpp"

#include <set>

#include "activation/envelope.hpp"
#include "expression/formula.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::expectation {
namespace {

using expression::Expression;
using expression::NodeId;
using expression::Op;

/// Beyond this degree, a contour integral is cheaper than the moments.
constexpr long max_polynomial_degree = 200;

std::optional<Polynomial> as_polynomial(const Expression& nodes, NodeId root) {
  std::vector<std::optional<Polynomial>> forms;
  for (NodeId id = 0; id <= root; ++id) {
    const expression::Node& node = nodes[id];
    std::optional<Polynomial>& form = forms.emplace_back();
    if (node.op == Op::constant) form = node.number;
    if (node.op == Op::variable) form = Polynomial::variable();
    if (node.first < 0 || !forms[node.first] || (node.second >= 0 && !forms[node.second])) continue;
    const Polynomial& first = *forms[node.first];
    if (node.op == Op::add) form = first + *forms[node.second];
    if (node.op == Op::multiply) form = first * *forms[node.second];
    if (node.op == Op::power && node.number.is_integer() && node.number.sign() > 0 &&
        node.number * std::max(first.degree(), 1L) <= max_polynomial_degree) {
      form = first.power_series(node.number.to_long(), max_polynomial_degree + 1);
    }
    if (form && form->degree() > max_polynomial_degree) form.reset();
  }
  return forms.back();
}

}  // namespace

Function::Function(std::string_view source) : text(source) {
  try {
    root = expression::parse(source, nodes);
  } catch (const InputError& error) {
    refuse(std::string("is refused: ") + error.what());
  }
  polynomial = as_polynomial(nodes, root);
  const std::set<NodeId> found = nodes.conditions(root);
  conditions.assign(found.begin(), found.end());
  slope = nodes.derivative(root);
}

// Envelopes at infinity bound a logarithm by a square root. With x = y^-64, that is only |x|^(-1/128).
std::optional<Function::BoundAtZero> Function::bound_at_zero(int side) const {
  constexpr int constant_bits = 256;
  Expression inverted;
  const NodeId small = inverted.power(inverted.variable(), -near_zero_bits);
  const NodeId of_y = expression::parse(text, inverted, side > 0 ? small : inverted.negate(small));
  const std::optional<activation::Term> term = activation::bound_beyond(inverted, of_y, 2, 1, constant_bits);
  if (!term || term->gauge.curvature.sign() > 0 || term->gauge.rate.sign() > 0) return std::nullopt;
  return BoundAtZero{term->coefficient, term->gauge.power / near_zero_bits};
}

void Function::refuse(const std::string& cause) const {
  throw InputError("`function` " + abbreviated(text) + " " + cause);
}

FunctionValues::FunctionValues(const Function& function, int bits)
    : function_(function), bits_(bits), real_(function.nodes, bits), complex_(function.nodes, bits) {}

std::optional<Branches> FunctionValues::branches_on(const Ball& x) {
  using expression::Sign;
  Branches branches;
  for (const NodeId condition : function_.conditions) {
    const Ball value = real_(condition, x, branches);
    if (!value.is_nonzero() && !value.is_zero()) return std::nullopt;
    branches[condition] = value.is_zero() ? Sign::zero : value.is_positive() ? Sign::positive : Sign::negative;
  }
  return branches;
}

}  // namespace rmtcert::detail::expectation
