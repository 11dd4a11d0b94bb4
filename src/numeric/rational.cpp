#include "rmtcert/numeric/rational.hpp"

#include <flint/fmpz.h>

#include <bit>
#include <cstdint>
#include <limits>
#include <ostream>
#include <stdexcept>

#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

// Conversions to and from double work on the bits, so that no floating-point mode can affect them.

namespace rmtcert {
namespace {

constexpr int fraction_bits = 52;
constexpr long least_exponent = -1074;  // of the smallest subnormal
constexpr std::uint64_t hidden_bit = std::uint64_t{1} << fraction_bits;
constexpr std::uint64_t infinity_bits = std::uint64_t{0x7ff} << fraction_bits;

long bit_length(const fmpz* x) { return static_cast<long>(fmpz_bits(x)); }

/// The bits of the double nearest to |x|, for x != 0.
std::uint64_t magnitude_bits(const Rational& x) {
  // 2^(top - 1) < |x| < 2^(top + 1).
  const long top = bit_length(&x.get()->num) - bit_length(&x.get()->den);
  if (top > 1025) return infinity_bits;
  if (top < least_exponent - 2) return 0;

  // Truncate |x| to a multiple of 2^place that has two or three bits more than a double.
  long place = std::max(top - fraction_bits - 3, least_exponent - 2);
  Rational work = abs(x);
  fmpz* const numerator = &work.get()->num;
  fmpz* const denominator = &work.get()->den;
  fmpz* const shifted = place < 0 ? numerator : denominator;
  fmpz_mul_2exp(shifted, shifted, std::abs(place));
  Rational remainder;
  fmpz_fdiv_qr(numerator, &remainder.get()->num, numerator, denominator);
  std::uint64_t mantissa = fmpz_get_ui(numerator) | (remainder.is_zero() ? 0 : 1);  // the last bit is sticky
  if (mantissa >= hidden_bit << 3) {
    mantissa = (mantissa >> 1) | (mantissa & 1);
    ++place;
  }

  const bool round_up = (mantissa & 2) != 0 && (mantissa & 5) != 0;
  mantissa = (mantissa >> 2) + (round_up ? 1 : 0);
  // The hidden bit, and a carry out of the mantissa, each add one to the exponent field, as they should.
  const auto exponent_field = static_cast<std::uint64_t>(place + 2 - least_exponent);
  return std::min(infinity_bits, (exponent_field << fraction_bits) + mantissa);
}

}  // namespace

Rational::Rational(long numerator, long denominator) : Rational(numerator) { *this /= denominator; }

Rational Rational::from_double(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  if ((bits & infinity_bits) == infinity_bits) throw InputError(detail::to_shortest(value) + " is not a finite number");
  const auto exponent_field = static_cast<long>((bits & infinity_bits) >> fraction_bits);
  const std::uint64_t mantissa = (bits & (hidden_bit - 1)) | (exponent_field > 0 ? hidden_bit : 0);
  Rational magnitude = ldexp(Rational(mantissa), std::max(exponent_field - 1, 0L) + least_exponent);
  return (bits >> 63) != 0 ? -std::move(magnitude) : magnitude;
}

long Rational::height_bits() const { return std::max(bit_length(&value_.num), bit_length(&value_.den)); }

double Rational::to_double() const {
  if (is_zero()) return 0;
  return std::bit_cast<double>(magnitude_bits(*this) | (sign() < 0 ? std::uint64_t{1} << 63 : 0));
}

long Rational::to_long() const {
  if (!is_integer()) throw InputError(detail::abbreviated(to_string()) + " is not an integer");
  if (fmpz_fits_si(&value_.num) == 0) throw InputError(detail::abbreviated(to_string()) + " is too large");
  return fmpz_get_si(&value_.num);
}

Rational& Rational::operator+=(const Rational& other) {
  fmpq_add(get(), get(), other.get());
  return *this;
}

Rational& Rational::operator-=(const Rational& other) {
  fmpq_sub(get(), get(), other.get());
  return *this;
}

Rational& Rational::operator*=(const Rational& other) {
  fmpq_mul(get(), get(), other.get());
  return *this;
}

Rational& Rational::operator/=(const Rational& other) {
  if (other.is_zero()) throw std::domain_error("division by zero");
  fmpq_div(get(), get(), other.get());
  return *this;
}

Rational abs(Rational x) {
  fmpq_abs(x.get(), x.get());
  return x;
}

Rational floor(const Rational& x) {
  Rational result;
  fmpz_fdiv_q(&result.get()->num, &x.get()->num, &x.get()->den);
  return result;
}

Rational ceil(const Rational& x) { return -floor(-x); }

Rational pow(const Rational& base, long exponent) {
  if (base.is_zero() && exponent < 0) throw std::domain_error("division by zero");
  Rational result;
  fmpq_pow_si(result.get(), base.get(), exponent);
  return result;
}

Rational ldexp(Rational x, long exponent) {
  if (exponent >= 0) {
    fmpq_mul_2exp(x.get(), x.get(), exponent);
  } else {
    fmpq_div_2exp(x.get(), x.get(), -exponent);
  }
  return x;
}

std::ostream& operator<<(std::ostream& out, const Rational& x) { return out << x.to_string(); }

}  // namespace rmtcert
