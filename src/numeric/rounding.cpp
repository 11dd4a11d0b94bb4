#include "numeric/rounding.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

namespace rmtcert::detail {
namespace {

std::uint64_t bits_of(double x) { return std::bit_cast<std::uint64_t>(x); }

/// A double, with infinity standing for 2^1024 as it does in rounding.
Rational unbounded(double x) {
  return std::isinf(x) ? ldexp(Rational(x < 0 ? -1 : 1), 1024) : Rational::from_double(x);
}

}  // namespace

std::optional<double> round_to_binary64(const Enclosure& enclosure) {
  if (enclosure.rounded) return enclosure.rounded;
  if (enclosure.exact) return enclosure.exact->to_double();
  if (!enclosure.ball.is_finite()) return std::nullopt;
  // Rounding is monotone, so the ends decide. They are compared as bits, which tells -0 from 0.
  const double lower = enclosure.ball.lower().to_double();
  return bits_of(lower) == bits_of(enclosure.ball.upper().to_double()) ? std::optional(lower) : std::nullopt;
}

std::optional<Rational> binary64_tie_in(const Ball& ball) {
  if (!ball.is_nonzero()) return std::nullopt;
  const double lower = ball.lower().to_double();
  const double upper = ball.upper().to_double();
  if (bits_of(lower) + 1 != bits_of(upper) && bits_of(upper) + 1 != bits_of(lower)) return std::nullopt;
  return (unbounded(lower) + unbounded(upper)) / 2;
}

}  // namespace rmtcert::detail
