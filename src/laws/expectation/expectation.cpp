#include "laws/expectation/expectation.hpp"

#include "laws/expectation/contour.hpp"
#include "numeric/beyond_reach.hpp"
#include "numeric/decimal.hpp"

namespace rmtcert::detail {
namespace {

using expectation::Function;
using expectation::FunctionValues;

/// About 1,000 digits, which take a few minutes.
constexpr int max_contour_bits = 4608;
/// From these bits on, an integral that still holds 0 counts its digits against the size of the function.
constexpr int bits_to_seek_digits = 256;
/// From these on, an attempt that has not a quarter of its bits is the last.
constexpr int bits_to_give_up = 512;

/// By the law's moments, which are often exact. Empty if it has none.
std::optional<Enclosure> expect_polynomial(const LawModel& model, const Polynomial& polynomial, int bits) {
  Enclosure sum = Enclosure::exactly(polynomial.coefficient(0), bits);
  for (long order = 1; order <= polynomial.degree(); ++order) {
    const Rational coefficient = polynomial.coefficient(order);
    if (coefficient.is_zero()) continue;
    const Enclosure moment = model.enclose_moment(order, bits);
    if (moment.is_last) return std::nullopt;
    sum = sum.exact && moment.exact ? Enclosure::exactly(*sum.exact + coefficient * *moment.exact, bits)
                                    : Enclosure::of(sum.ball + Ball(coefficient, bits) * moment.ball);
  }
  return sum;
}

/// A function that has no value at an atom at 0, but tends to 0 there as x log x does, takes that limit.
Ball at_atom(const LawModel& model, FunctionValues& f, const Atom& atom) {
  Ball value = f(Ball(atom.position, f.bits()));
  if (value.is_finite()) return value;
  const auto vanishes = [&](int side) {
    const std::optional<Function::BoundAtZero> bound = f.function().bound_at_zero(side);
    return bound && bound->exponent.sign() < 0;
  };
  if (atom.position.is_zero() && vanishes(1) && (model.is_nonnegative() || vanishes(-1))) return 0;
  f.function().refuse("is not integrable at the atom at " + abbreviated(atom.position.to_string()) +
                      ", where it has no finite value");
}

Enclosure expect_by_contour(const LawModel& model, const Function& function, int bits) {
  if (bits > max_contour_bits) throw BeyondReach("an expectation is limited to about 1,000 digits");
  const Support& support = model.support(std::max(bits, Accuracy().last_bits(model.input_bits())));
  FunctionValues f(function, bits);
  Ball atoms;
  for (const Atom& atom : support.atoms) atoms += Ball(atom.mass, bits) * at_atom(model, f, atom);
  Enclosure result = Enclosure::of(0);
  // Attempts come with bits to spare, and here each costs.
  if (!support.bulks.empty()) result = integrate_continuous_part(f, {model, support, bits}, 3 * bits / 4);
  result.ball += atoms;
  if (bits < bits_to_seek_digits || !result.ball.contains(0)) result.scale.reset();
  if (bits >= bits_to_give_up && !result.is_last && result.ball.accurate_bits() < bits / 4) {
    result.reason = result.ball.is_finite() ? "the integral could not be told from zero, or jumps at an atom"
                                            : "the law's transform or distribution function is undecided on the path";
    result.is_last = true;
  }
  return result;
}

}  // namespace

Problem expectation_problem(const ModelPointer& model, std::string_view text) {
  const auto enclose = [model, function = std::make_shared<const Function>(text)](int bits) {
    std::optional<Enclosure> result;
    if (function->polynomial) result = expect_polynomial(*model, *function->polynomial, bits);
    try {
      return std::vector{result ? *result : expect_by_contour(*model, *function, bits)};
    } catch (const UndecidedError& error) {
      return std::vector{Enclosure{.reason = error.what(), .is_last = bits >= bits_to_give_up}};
    }
  };
  return {enclose, {}, model->input_bits()};
}

}  // namespace rmtcert::detail
