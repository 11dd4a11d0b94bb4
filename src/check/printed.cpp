#include "check/printed.hpp"

#include <algorithm>
#include <string>

#include "numeric/decimal.hpp"

namespace rmtcert::detail {
namespace {

constexpr long binary64_digits = 15;
constexpr long binary32_digits = 7;
constexpr long unlimited_digits = 1L << 30;

/// The significant digits of a decimal such as `-0.0120` or `1.2e-07`, without trailing zeros.
long count_digits(const std::string& text) {
  if (text.find('/') != std::string::npos) return unlimited_digits;
  std::string mantissa = text.substr(0, text.find_first_of("eE"));
  std::erase(mantissa, '.');
  return static_cast<long>(mantissa.find_last_not_of('0') - mantissa.find_first_not_of("-0")) + 1;
}

}  // namespace

Printed Printed::of(const Array& column, int shown_digits, Given given) {
  Printed printed;
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Rational x = column[row];
    if (x.is_zero()) continue;
    const bool is_double = column.is_binary64() && given != Given::exact;
    const std::string text = is_double ? to_shortest(column.doubles()[row]) : x.to_string();
    long digits = count_digits(text);
    if (given == Given::binary32) digits = std::min(digits, binary32_digits);
    if (shown_digits > 0 && is_double) digits = std::min<long>(digits, shown_digits);
    printed.digits = std::max(printed.digits, digits);
    if (!printed.is_short(given)) return {unlimited_digits, -unlimited_digits};
    printed.place = std::min(printed.place, decimal_exponent(is_double ? Rational::parse(text) : x) - digits + 1);
  }
  // Values that were rounded and then saved in full show zeros that mean nothing, unless they are nearly all zeros.
  const bool zeros_count = shown_digits <= binary64_digits || given == Given::exact || printed.digits < 3;
  if (printed.digits > 0 && shown_digits > printed.digits && zeros_count && given != Given::binary32) {
    printed.place -= shown_digits - printed.digits;
    printed.digits = shown_digits;
  }
  return printed;
}

bool Printed::is_short(Given given) const {
  return digits > 0 && digits < (given == Given::exact ? unlimited_digits : binary64_digits + 1);
}

long Printed::last_place(const Rational& x) const {
  return x.is_zero() ? place : std::max(place, decimal_exponent(x) - digits + 1);
}

}  // namespace rmtcert::detail
