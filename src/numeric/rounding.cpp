#include "numeric/rounding.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace rmtcert::detail {
namespace {

std::uint64_t bits_of(double x) { return std::bit_cast<std::uint64_t>(x); }

/// A double, with infinity standing for 2^1024 as it does in rounding.
Rational unbounded(double x) {
  return std::isinf(x) ? ldexp(Rational(x < 0 ? -1 : 1), 1024) : Rational::from_double(x);
}

/// A ball that is far from underflow and overflow, whose ends Arb can round without forming rationals.
bool is_ordinary(const Ball& ball) {
  constexpr long largest_exponent = 1000;
  const arf_struct* const middle = arb_midref(ball.get());
  return ball.accurate_bits() > 1 && arf_cmpabs_2exp_si(middle, largest_exponent) < 0 &&
         arf_cmpabs_2exp_si(middle, -largest_exponent) > 0;
}

/// The nearest binary64, ties to even, to the end that `combine` forms from the midpoint and the radius.
template <class Combine>
double rounded_end(const Ball& ball, Combine combine) {
  arf_t radius;
  arf_init_set_mag_shallow(radius, arb_radref(ball.get()));
  Ball end;
  combine(arb_midref(end.get()), arb_midref(ball.get()), radius, std::numeric_limits<double>::digits, ARF_RND_NEAR);
  return end.approximate();
}

}  // namespace

std::optional<double> round_to_binary64(const Enclosure& enclosure) {
  if (enclosure.rounded) return enclosure.rounded;
  if (enclosure.exact) return enclosure.exact->to_double();
  if (!enclosure.ball.is_finite()) return std::nullopt;
  // Rounding is monotone, so the ends decide. They are compared as bits, which tells -0 from 0.
  const Ball& ball = enclosure.ball;
  const double lower = is_ordinary(ball) ? rounded_end(ball, arf_sub) : ball.lower().to_double();
  const double upper = is_ordinary(ball) ? rounded_end(ball, arf_add) : ball.upper().to_double();
  return bits_of(lower) == bits_of(upper) ? std::optional(lower) : std::nullopt;
}

std::optional<Rational> binary64_tie_in(const Ball& ball) {
  if (!ball.is_nonzero()) return std::nullopt;
  const double lower = ball.lower().to_double();
  const double upper = ball.upper().to_double();
  if (bits_of(lower) + 1 != bits_of(upper) && bits_of(upper) + 1 != bits_of(lower)) return std::nullopt;
  return (unbounded(lower) + unbounded(upper)) / 2;
}

}  // namespace rmtcert::detail
