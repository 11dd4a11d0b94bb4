#include <flint/fmpz.h>

#include <algorithm>
#include <charconv>
#include <string>

#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/numeric/rational.hpp"

namespace rmtcert {
namespace {

/// Reads one number without a slash. Nothing here consults the locale.
class NumberReader {
 public:
  NumberReader(std::string_view part, std::string_view whole) : rest_(part), whole_(whole) {}

  Rational read() {
    const bool negative = take_sign();
    const bool hex = rest_.starts_with("0x") || rest_.starts_with("0X");
    if (hex) rest_.remove_prefix(2);

    std::string digits(take_digits(hex));
    const std::string_view fraction = take_one_of(".") ? take_digits(hex) : std::string_view();
    digits += fraction;
    const long exponent = take_one_of(hex ? "pP" : "eE") ? take_exponent(hex) : 0;
    if (digits.empty() || !rest_.empty()) fail("is not a number");

    const Rational mantissa = integer(digits, hex ? 16 : 10);
    const auto places = static_cast<long>(fraction.size());
    Rational value = hex ? ldexp(mantissa, exponent - 4 * places) : mantissa * pow(Rational(10), exponent - places);
    return negative ? -std::move(value) : value;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError("'" + detail::abbreviated(std::string(whole_)) + "' " + cause);
  }

 private:
  bool take_one_of(std::string_view characters) {
    const bool found = !rest_.empty() && characters.find(rest_.front()) != std::string_view::npos;
    if (found) rest_.remove_prefix(1);
    return found;
  }

  bool take_sign() {
    const bool negative = rest_.starts_with('-');
    take_one_of("+-");
    return negative;
  }

  std::string_view take_digits(bool hex) {
    const auto is_digit = [hex](char c) {
      return (c >= '0' && c <= '9') || (hex && ((c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F')));
    };
    const std::string_view digits(rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(), is_digit));
    rest_.remove_prefix(digits.size());
    return digits;
  }

  long take_exponent(bool hex) {
    const bool negative = take_sign();
    const std::string_view digits = take_digits(false);
    if (digits.empty()) fail("is not a number");
    const long limit = hex ? 4 * Rational::max_exponent : Rational::max_exponent;
    long exponent = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), exponent).ec != std::errc() || exponent > limit) {
      fail("has an exponent past the limit of " + std::to_string(limit));
    }
    return negative ? -exponent : exponent;
  }

  static Rational integer(const std::string& digits, int base) {
    unsigned long small = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), small, base).ec == std::errc()) return small;
    Rational large;
    fmpz_set_str(&large.get()->num, digits.c_str(), base);
    return large;
  }

  std::string_view rest_;
  std::string_view whole_;
};

}  // namespace

Rational Rational::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  NumberReader numerator(text.substr(0, slash), text);
  if (text.size() > max_length) numerator.fail("is longer than " + std::to_string(max_length) + " characters");
  if (slash == std::string_view::npos) return numerator.read();
  const Rational denominator = NumberReader(text.substr(slash + 1), text).read();
  if (denominator.is_zero()) numerator.fail("divides by zero");
  return numerator.read() / denominator;
}

}  // namespace rmtcert
