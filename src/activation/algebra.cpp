#include "activation/algebra.hpp"

#include <algorithm>

#include "expression/evaluator.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr long max_work = 2'000'000;
constexpr std::size_t max_terms = 2500;
constexpr std::size_t max_atoms = 2000;
constexpr long max_degree = 2 * Expression::max_exponent + 1;

/// Of u and -u, exactly one leads with a negative coefficient, unless they are zero.
bool leads_negative(const Sum& sum) { return !sum.terms.empty() && sum.terms.begin()->second.sign() < 0; }
Sum leading_positive(const Sum& sum) { return leads_negative(sum) ? Rational(-1) * sum : sum; }

/// The product, apart from the sign that two imaginary units give.
Monomial product(Monomial a, const Monomial& b) {
  a.degree += b.degree;
  a.rate += b.rate;
  a.frequency += b.frequency;
  a.is_imaginary = a.is_imaginary != b.is_imaginary;
  for (const auto& [atom, exponent] : b.atoms) {
    const long total = a.atoms[atom] += exponent;
    if (std::abs(total) > max_degree) throw TooLarge();
    if (total == 0) a.atoms.erase(atom);
  }
  if (a.degree > max_degree) throw TooLarge();
  return a;
}

/// The reciprocal of a single real term with no power of x.
std::optional<Sum> reciprocal(const Sum& sum) {
  if (sum.terms.size() != 1) return std::nullopt;
  Monomial monomial = sum.terms.begin()->first;
  if (monomial.degree != 0 || monomial.is_imaginary || !monomial.frequency.is_zero()) return std::nullopt;
  monomial.rate = -monomial.rate;
  for (auto& entry : monomial.atoms) entry.second = -entry.second;
  return Sum::of(1 / sum.terms.begin()->second, monomial);
}

/// Takes the term c x out of a sum, and returns c.
Rational remove_linear_term(Sum& sum) {
  auto term = sum.terms.extract({.degree = 1});
  return term ? term.mapped() : Rational();
}

}  // namespace

Sum Sum::of(const Rational& coefficient, const Monomial& monomial) {
  Sum result;
  result.add(monomial, coefficient);
  return result;
}

void Sum::add(const Monomial& monomial, const Rational& coefficient) {
  const auto term = terms.try_emplace(monomial).first;
  if ((term->second += coefficient).is_zero()) terms.erase(term);
}

Sum operator+(Sum a, const Sum& b) {
  for (const auto& [monomial, coefficient] : b.terms) a.add(monomial, coefficient);
  return a;
}

Sum operator*(const Rational& factor, const Sum& sum) {
  Sum result;
  for (const auto& [monomial, coefficient] : sum.terms) result.add(monomial, factor * coefficient);
  return result;
}

Sum Algebra::multiply(const Sum& a, const Sum& b) {
  Sum result;
  for (const auto& [first, first_coefficient] : a.terms) {
    for (const auto& [second, second_coefficient] : b.terms) {
      const Rational coefficient = first_coefficient * second_coefficient;
      const long bits = coefficient.height_bits();
      work_ += 1 + bits / 64 + static_cast<long>(first.atoms.size() + second.atoms.size());
      if (work_ > max_work || result.terms.size() > max_terms || bits > 4 * Expression::max_constant_bits) {
        throw TooLarge();
      }
      result.add(product(first, second), first.is_imaginary && second.is_imaginary ? -coefficient : coefficient);
    }
  }
  return result;
}

Sum Algebra::power(const Sum& base, const Rational& exponent) {
  if (!exponent.is_integer()) return base.terms.empty() || base == Sum::of(1) ? base : atom(Op::power, base, exponent);
  const long count = exponent.to_long();
  if (count < 0) {
    const std::optional<Sum> inverse = reciprocal(base);
    return power(inverse ? *inverse : odd_atom(Op::power, base, -1), -exponent);
  }
  if (count == 0) return Sum::of(1);
  const Sum half = power(base, count / 2);
  const Sum square = multiply(half, half);
  return count % 2 == 0 ? square : multiply(square, base);
}

Sum Algebra::apply(Op op, const Sum& argument) {
  const Rational half(1, 2);
  switch (op) {
    case Op::exp:
      return exponential(argument);
    case Op::log:
      return argument == Sum::of(1) ? Sum() : atom(op, argument);
    case Op::sin:
    case Op::cos:
      return trigonometric(op, argument);
    case Op::tanh:
    case Op::erf:
    case Op::atan:
    case Op::asinh:
    case Op::sign:
      return odd_atom(op, argument);
    case Op::erfc:
      return Sum::of(1) - odd_atom(Op::erf, argument);
    case Op::cosh:
    case Op::sinh: {
      const Sum rising = half * exponential(argument);
      return rising + (op == Op::cosh ? half : -half) * exponential(Rational(-1) * argument);
    }
    case Op::sigmoid:  // (1 + tanh(u / 2)) / 2
      return half * (Sum::of(1) + odd_atom(Op::tanh, half * argument));
    case Op::softplus:  // u + softplus(-u)
      return (leads_negative(argument) ? argument : Sum()) + atom(op, leading_positive(argument));
    default:
      return atom(op, argument);
  }
}

Sum Algebra::unknown() {
  atoms_.push_back({Op::variable});
  return Sum::of(1, {.atoms = {{atoms_.size() - 1, 1}}});
}

Sum Algebra::atom(Op op, const Sum& argument, const Rational& exponent) {
  const auto found = std::find_if(atoms_.begin(), atoms_.end(), [&](const Atom& known) {
    return known.op == op && known.exponent == exponent && known.argument == argument;
  });
  const auto number = static_cast<std::size_t>(found - atoms_.begin());
  if (number >= max_atoms) throw TooLarge();
  if (found == atoms_.end()) atoms_.push_back({op, argument, exponent, polynomial_degree(argument) == 0});
  return Sum::of(1, {.atoms = {{number, 1}}});
}

Sum Algebra::odd_atom(Op op, const Sum& argument, const Rational& exponent) {
  if (argument.terms.empty() && op != Op::power) return {};
  return Rational(leads_negative(argument) ? -1 : 1) * atom(op, leading_positive(argument), exponent);
}

Sum Algebra::exponential(Sum argument) {
  const Sum linear = Sum::of(1, {.rate = remove_linear_term(argument)});
  return argument.terms.empty() ? linear : multiply(linear, atom(Op::exp, argument));
}

/// By Euler's formula for the linear term w x of the argument, and the addition theorem for the rest.
Sum Algebra::trigonometric(Op op, const Sum& argument) {
  Sum rest = argument;
  const Rational w = remove_linear_term(rest);
  const Rational half(1, 2);
  const Sum cosine = Sum::of(half, {.frequency = w}) + Sum::of(half, {.frequency = -w});
  const Sum sine =
      Sum::of(-half, {.frequency = w, .is_imaginary = true}) + Sum::of(half, {.frequency = -w, .is_imaginary = true});
  const Sum rest_cosine = rest.terms.empty() ? Sum::of(1) : atom(Op::cos, leading_positive(rest));
  const Sum rest_sine = odd_atom(Op::sin, rest);
  if (op == Op::sin) return multiply(sine, rest_cosine) + multiply(cosine, rest_sine);
  return multiply(cosine, rest_cosine) - multiply(sine, rest_sine);
}

bool Algebra::is_elementary(const Monomial& monomial) const {
  return std::all_of(monomial.atoms.begin(), monomial.atoms.end(),
                     [&](const auto& entry) { return atoms_[entry.first].is_constant; });
}

bool Algebra::is_elementary(const Sum& sum) const {
  return std::all_of(sum.terms.begin(), sum.terms.end(), [&](const auto& term) { return is_elementary(term.first); });
}

std::optional<long> Algebra::polynomial_degree(const Sum& sum) const {
  long degree = 0;
  for (const auto& [monomial, coefficient] : sum.terms) {
    if (!is_elementary(monomial) || monomial.has_exponential() || monomial.is_imaginary) return std::nullopt;
    degree = std::max(degree, monomial.degree);
  }
  return degree;
}

Ball Algebra::enclose_atom(std::size_t number, int bits, std::map<std::size_t, Ball>& known) const {
  if (const auto found = known.find(number); found != known.end()) return found->second;
  const Atom& entry = atoms_[number];
  Ball argument = Ball::zero(bits);
  for (const auto& [monomial, coefficient] : entry.argument.terms) {
    argument += enclose_constant(monomial, bits, known).real() * Ball(coefficient, bits);
  }
  return known[number] = entry.op == Op::pi ? Ball::pi(bits) : enclose_operation(entry.op, entry.exponent, argument);
}

ComplexBall Algebra::enclose_constant(const Monomial& monomial, int bits, std::map<std::size_t, Ball>& known) const {
  Ball result(1, bits);
  for (const auto& [number, exponent] : monomial.atoms) {
    result *= enclose_operation(Op::power, exponent, enclose_atom(number, bits, known));
  }
  return monomial.is_imaginary ? ComplexBall(Ball::zero(bits), result) : ComplexBall(result);
}

ComplexBall Algebra::enclose_constant(const Monomial& monomial, int bits) const {
  std::map<std::size_t, Ball> known;
  return enclose_constant(monomial, bits, known);
}

Ball Algebra::enclose_coefficient(const Sum& polynomial, long degree, int bits) const {
  Ball result = Ball::zero(bits);
  for (const auto& [monomial, coefficient] : polynomial.terms) {
    if (monomial.degree == degree) result += enclose_constant(monomial, bits).real() * Ball(coefficient, bits);
  }
  return result;
}

}  // namespace rmtcert::detail::activation
