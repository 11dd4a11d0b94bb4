#include "systems/arithmetic/exact.hpp"

#include "expression/operations.hpp"

namespace rmtcert::detail::systems {
namespace {

/// Longer numbers are forgotten, so that a long sum or a high power costs little.
constexpr long longest_exact_bits = 100'000;

Exact if_short(Rational number) {
  return number.height_bits() > longest_exact_bits ? Exact() : Exact{std::move(number)};
}

Exact exact_power(Rational base, const Rational& exponent) {
  if (base.is_zero()) return exponent.sign() < 0 ? Exact() : Exact{exponent.is_zero() ? 1 : 0};
  if (base == 1) return {base};
  if (exponent.height_bits() > 16 || (base.sign() < 0 && !exponent.is_integer())) return {};
  const long degree = fmpz_get_si(fmpq_denref(exponent.get()));
  const long count = fmpz_get_si(fmpq_numref(exponent.get()));
  Rational root = base;
  if (degree > 1) {
    fmpz_root(fmpq_numref(root.get()), fmpq_numref(base.get()), degree);
    fmpz_root(fmpq_denref(root.get()), fmpq_denref(base.get()), degree);
    fmpq_canonicalise(root.get());
    if (pow(root, degree) != base) return {};
  }
  return root.height_bits() * std::abs(count) > longest_exact_bits ? Exact() : Exact{pow(root, count)};
}

/// The parity of a function of an odd argument.
Parity parity_of(const Function& function) {
  switch (function.op) {
    case Op::power:
      return !function.is_whole ? Parity::none : (function.exponent / 2).is_integer() ? Parity::even : Parity::odd;
    case Op::cos:
    case Op::cosh:
      return Parity::even;
    case Op::sin:
    case Op::sinh:
    case Op::tanh:
    case Op::erf:
    case Op::atan:
    case Op::asinh:
    case Op::sign:
      return Parity::odd;
    default:
      return Parity::none;
  }
}

}  // namespace

Exact operator+(const Exact& a, const Exact& b) {
  if (a.number && b.number) return if_short(*a.number + *b.number);
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  return {std::nullopt, a.parity == b.parity ? a.parity : Parity::none};
}

Exact operator*(const Exact& a, const Exact& b) {
  if (a.is_zero() || b.is_zero()) return {0};
  if (a.number && b.number) return if_short(*a.number * *b.number);
  if (a.parity == Parity::none || b.parity == Parity::none) return {std::nullopt, Parity::none};
  return {std::nullopt, a.parity == b.parity ? Parity::even : Parity::odd};
}

Exact apply(const Function& function, const Exact& x) {
  if (!x.number) return {std::nullopt, x.parity == Parity::odd ? parity_of(function) : x.parity};
  if (function.op == Op::power) return exact_power(*x.number, function.exponent);
  if (function.op == Op::sign) return {x.number->sign()};
  if (!x.is_zero() && *x.number != 1) return {};
  const Ball image = expression::enclose_operation(function.op, 0, Ball(*x.number, Ball::default_bits));
  return image.is_exact() ? Exact{image.lower()} : Exact();
}

Exact choose(const Exact& condition, const Exact& above, const Exact& below) {
  if (condition.number) return condition.number->sign() > 0 ? above : below;
  if (above.number && above.number == below.number) return above;
  return {std::nullopt, condition.parity == Parity::even && above.parity == below.parity ? above.parity : Parity::none};
}

}  // namespace rmtcert::detail::systems
