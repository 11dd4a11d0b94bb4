#include "numeric/decimal.hpp"

#include <flint/fmpz.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "numeric/plain_double.hpp"

namespace rmtcert::detail {
namespace {

std::string integer_text(const fmpz* x) {
  std::string text(fmpz_sizeinbase(x, 10) + 2, '\0');
  fmpz_get_str(text.data(), 10, x);
  text.resize(std::strlen(text.c_str()));
  return text;
}

/// x / 10^place, rounded to an integer. Ties go up.
Rational in_units(Rational x, long place, Rounding rounding) {
  fmpz* const numerator = &x.get()->num;
  fmpz* const denominator = &x.get()->den;
  fmpz* const scaled = place < 0 ? numerator : denominator;
  fmpz_mul(scaled, scaled, &pow(Rational(10), std::abs(place)).get()->num);
  if (rounding == Rounding::nearest) {
    fmpz_mul_2exp(numerator, numerator, 1);
    fmpz_add(numerator, numerator, denominator);
    fmpz_mul_2exp(denominator, denominator, 1);
  }
  (rounding == Rounding::up ? fmpz_cdiv_q : fmpz_fdiv_q)(numerator, numerator, denominator);
  fmpz_one(denominator);
  return x;
}

/// Writes units * 10^place. Zeros are added before the point only where `trim` says that they mean nothing.
std::string format(const Rational& units, long place, bool trim) {
  if (units.is_zero()) return place > 0 && !trim ? zero_to_place(place) : "0";
  std::string digits = integer_text(&abs(units).get()->num);
  const long exponent = place + static_cast<long>(digits.size()) - 1;
  if (trim) digits.erase(digits.find_last_not_of('0') + 1);
  place = exponent + 1 - static_cast<long>(digits.size());

  const std::string sign = units.sign() < 0 ? "-" : "";
  const bool is_plain = place <= 0 ? exponent >= -5 : trim && exponent < 16;
  if (!is_plain && std::abs(exponent) <= Rational::max_exponent) {
    if (digits.size() > 1) digits.insert(1, ".");
    return sign + digits + (exponent < 0 ? "e" : "e+") + std::to_string(exponent);
  }
  // Past the exponents that Rational::parse accepts, the excess is written out, so that output reads back.
  const long shift = is_plain ? 0 : (exponent < 0 ? -Rational::max_exponent : Rational::max_exponent);
  const long point = exponent - shift + 1;
  if (point <= 0) {
    digits.insert(0, "0." + std::string(-point, '0'));
  } else if (point < static_cast<long>(digits.size())) {
    digits.insert(point, ".");
  } else {
    digits.resize(point, '0');
  }
  return sign + digits + (is_plain ? "" : "e" + std::to_string(shift));
}

}  // namespace

long decimal_exponent(const Rational& x) {
  // Each count of digits is exact or one too large, so this is at most three too small.
  const long guess =
      static_cast<long>(fmpz_sizeinbase(&x.get()->num, 10)) - static_cast<long>(fmpz_sizeinbase(&x.get()->den, 10)) - 2;
  const Rational leading = in_units(abs(x), guess, Rounding::down);
  return guess + static_cast<long>(integer_text(&leading.get()->num).size()) - 1;
}

std::string to_decimal(const Rational& x, long place, Rounding rounding) {
  return format(in_units(x, place, rounding), place, false);
}

std::string zero_to_place(long place) {
  return (place < 0 ? "0e" : "0e+") + std::to_string(std::max<long>(place, -Rational::max_exponent));
}

std::string to_significant(const Rational& x, long digits, Rounding rounding) {
  if (x.is_zero()) return "0";
  const long place = decimal_exponent(x) - digits + 1;
  return format(in_units(x, place, rounding), place, true);
}

std::string to_shortest(double x) {
  std::string text;
  append_shortest(text, x);
  return text;
}

std::string abbreviated(std::string text) {
  constexpr std::size_t limit = 60;
  if (text.size() <= limit) return text;
  std::size_t cut = limit - 3;
  while (cut > 0 && (text[cut] & 0xc0) == 0x80) --cut;  // not inside a UTF-8 character
  return text.replace(cut, std::string::npos, "...");
}

}  // namespace rmtcert::detail

namespace rmtcert {

std::string Rational::to_string() const {
  Rational rest;
  fmpz* const factor = &rest.get()->num;
  const auto twos = static_cast<long>(fmpz_val2(&value_.den));
  fmpz_tdiv_q_2exp(factor, &value_.den, twos);
  const long fives = fmpz_remove(factor, factor, &Rational(5).get()->num);
  if (rest != 1) return detail::integer_text(&value_.num) + "/" + detail::integer_text(&value_.den);
  const long place = -std::max(twos, fives);
  return detail::format(detail::in_units(*this, place, detail::Rounding::down), place, true);
}

}  // namespace rmtcert
