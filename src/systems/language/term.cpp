#include "systems/language/term.hpp"

#include <algorithm>

#include "expression/functions.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::systems {

using expression::NodeId;
using expression::Op;

/// A product that is left out when a factor is the constant 0. The other factor is always used in the other part of
/// the result, so that the term stays undefined where that factor is.
NodeId TermBuilder::times(NodeId a, NodeId b) {
  const NodeId zero = nodes_.constant(0);
  return a < 0 || b < 0 || a == zero ? zero : nodes_.multiply(a, b);
}

NodeId TermBuilder::squared_size(const Term& z) {
  const NodeId real_square = nodes_.power(z.re, 2);
  return nodes_.add(real_square, nodes_.power(z.im, 2));
}

/// An origin is kept only if it leads to earlier nodes, so that following origins comes to an end.
Term TermBuilder::noted(const Term& result, const Origin& origin) {
  const auto& [kind, a, b] = origin;
  const bool has_denominator = kind == Origin::Kind::reciprocal ? !nodes_[a.re].is_constant || !nodes_[a.im].is_constant
                                                                : origins_.contains(a) || origins_.contains(b);
  if (has_denominator && std::max(result.re, result.im) > std::max({a.re, a.im, b.re, b.im}))
    origins_.insert_or_assign(result, origin);
  return result;
}

TermBuilder::Fraction TermBuilder::as_fraction(const Term& term) {
  if (!origins_.contains(term)) return {term, {nodes_.constant(1)}};
  if (const auto found = fractions_.find(term); found != fractions_.end()) return found->second;
  const Origin origin = origins_.at(term);
  const auto [p, q] = as_fraction(origin.a);
  if (origin.kind == Origin::Kind::reciprocal) return fractions_[term] = {q, p};
  const auto [r, s] = as_fraction(origin.b);
  if (origin.kind == Origin::Kind::product) return fractions_[term] = {multiply(p, r), multiply(q, s)};
  if (q == s) return fractions_[term] = {add(p, r), q};
  const Term left = multiply(p, s);
  return fractions_[term] = {add(left, multiply(r, q)), multiply(q, s)};
}

Term TermBuilder::add(const Term& a, const Term& b) {
  return noted(
      {nodes_.add(a.re, b.re), a.is_complex() && b.is_complex() ? nodes_.add(a.im, b.im) : std::max(a.im, b.im)},
      {Origin::Kind::sum, a, b});
}

Term TermBuilder::negate(const Term& a) { return multiply({nodes_.constant(-1)}, a); }

Term TermBuilder::multiply(const Term& a, const Term& b) {
  if (!a.is_complex() && !b.is_complex()) return {nodes_.multiply(a.re, b.re)};
  const bool keeps_zero = !a.is_complex() || a.re == a.im;  // then no other part of the result need use b
  const auto by_real_part = [&](NodeId part) {
    return keeps_zero && part >= 0 ? nodes_.multiply(a.re, part) : times(a.re, part);
  };
  const Term direct = {by_real_part(b.re), by_real_part(b.im)};
  return noted(add(direct, {nodes_.negate(times(a.im, b.im)), times(a.im, b.re)}), {Origin::Kind::product, a, b});
}

Term TermBuilder::reciprocal(const Term& a) {
  if (!a.is_complex()) return {nodes_.power(a.re, -1)};
  const Term factor = {nodes_.power(squared_size(a), -1)};
  return noted(multiply(factor, call("conj", a)), {Origin::Kind::reciprocal, a});
}

Term TermBuilder::whole_power(const Term& base, long count) {
  if (count < 0) return reciprocal(whole_power(base, -count));
  if (count <= 1) return count == 1 ? base : Term{nodes_.power(squared_size(base), 0), nodes_.constant(0)};
  const Term half = whole_power(base, count / 2);
  const Term square = multiply(half, half);
  return count % 2 == 0 ? square : multiply(square, base);
}

Term TermBuilder::power(const Term& base, const Term& exponent) {
  const expression::Node count = nodes_[exponent.re];
  const bool is_rational = !exponent.is_complex() && count.op == Op::constant;
  if (is_rational && !base.is_complex()) return {nodes_.power(base.re, count.number)};
  if (is_rational && count.number.is_integer() && abs(count.number) <= expression::Expression::max_exponent)
    return whole_power(base, count.number.to_long());
  // The power may have a value where the logarithm of its base has none, and at a negative base a value of any sign.
  const NodeId argument = base.is_complex() ? squared_size(base) : base.re;
  const NodeId logarithm = nodes_.apply(Op::log, argument);
  const Term result = base.is_complex() || exponent.is_complex()
                          ? call("exp", multiply(exponent, base.is_complex() ? call("log", base) : Term{logarithm}))
                          : Term{general_power(nodes_, base.re, exponent.re)};
  if (nodes_[logarithm].op != Op::log || nodes_[argument].op == Op::exp) return result;  // the base is positive
  for (const NodeId id : {logarithm, result.re, result.im}) {
    if (id >= 0) stand_in(id, argument);
  }
  return result;
}

Term TermBuilder::call(const std::string& name, const Term& z) {
  const auto of = [&](Op op, NodeId u) { return nodes_.apply(op, u); };
  const auto product = [&](Op of_re, Op of_im) {
    const NodeId first = of(of_re, z.re);
    return nodes_.multiply(first, of(of_im, z.im));
  };
  // Each part stays undefined where the other is.
  const NodeId zero = nodes_.constant(0);
  if (name == "re") return {nodes_.add(z.re, times(z.im, zero))};
  if (name == "im") return {nodes_.add(z.is_complex() ? z.im : zero, times(z.re, zero))};
  if (name == "conj") return {z.re, z.is_complex() ? nodes_.negate(z.im) : -1};
  if (name == "abs") return {size(z)};
  if (name == "exp") return {product(Op::exp, Op::cos), product(Op::exp, Op::sin)};
  if (name == "sin") return {product(Op::sin, Op::cosh), product(Op::cos, Op::sinh)};
  if (name == "cos") return {product(Op::cos, Op::cosh), nodes_.negate(product(Op::sin, Op::sinh))};
  if (name == "sinh") return {product(Op::sinh, Op::cos), product(Op::cosh, Op::sin)};
  if (name == "cosh") return {product(Op::cosh, Op::cos), product(Op::sinh, Op::sin)};
  if (name == "tanh") {
    const Term numerator = call("sinh", z);
    return multiply(numerator, reciprocal(call("cosh", z)));
  }
  if (name != "log" && name != "sqrt") throw InputError(name + " takes only real arguments");
  // tan(arg(z) / 2) = y / (|z| + x)
  const NodeId half = nodes_.constant(Rational(1, 2));
  const NodeId reach = nodes_.add(size(z), z.re);
  // On the negative real axis that is 0 / 0, and its factor of 0 says nothing of the result.
  const NodeId tangent = stand_in(nodes_.multiply(z.im, stand_in(nodes_.power(reach, -1), z.re)), z.re);
  if (name == "sqrt") {
    const NodeId real_part = nodes_.power(nodes_.multiply(half, reach), Rational(1, 2));
    return {real_part, stand_in(nodes_.multiply(real_part, tangent), z.re)};
  }
  const NodeId half_angle = of(Op::atan, tangent);
  return {nodes_.multiply(half, of(Op::log, squared_size(z))), nodes_.add(half_angle, half_angle)};
}

}  // namespace rmtcert::detail::systems
