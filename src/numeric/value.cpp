#include "rmtcert/numeric/value.hpp"

#include <cmath>
#include <limits>
#include <ostream>

#include "numeric/decimal.hpp"
#include "numeric/rounding.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace detail {

Enclosure Enclosure::of(Ball ball) { return {.ball = std::move(ball)}; }

Enclosure Enclosure::of(const Real& number, int bits) {
  return number.exact() != nullptr ? exactly(*number.exact(), bits) : of(number.enclose(bits));
}

Enclosure Enclosure::exactly(const Rational& value, int bits) { return {.ball = Ball(value, bits), .exact = value}; }

Enclosure Enclosure::infinite(int sign) { return {.infinity = sign}; }

Enclosure Enclosure::unknown(std::string reason) { return {.reason = std::move(reason)}; }

}  // namespace detail

namespace {

using detail::Rounding;

constexpr long largest_exponent = 1L << 25;

/// Within 2^(+-2^25), so that bounds can be written in reasonable time.
bool is_printable(const Ball& ball) {
  const arf_struct* const middle = arb_midref(ball.get());
  const mag_struct* const radius = arb_radref(ball.get());
  const auto below = [&](long exponent) {
    return arf_cmpabs_2exp_si(middle, exponent) < 0 && mag_cmp_2exp_si(radius, exponent) < 0;
  };
  return ball.is_zero() || (below(largest_exponent) && !below(-largest_exponent));
}

/// radius <= 10^-digits * scale / 8 is proved. That leaves room to round the value and the bounds.
bool has_digits(const Ball& ball, const Ball& scale, int digits) {
  const long bits = (digits * 33'219'281L + 9'999'999) / 10'000'000 + 3;  // 3.3219281 > log2(10)
  return is_less(scale, ldexp(ball.radius(), bits)) == Truth::no;
}

/// The place of the last digit to print: that of the digits asked for, or the first above twice the radius.
long last_place(const Ball& ball, int digits) {
  const Rational middle = ball.midpoint().lower();
  const long asked =
      middle.is_zero() ? std::numeric_limits<long>::min() : detail::decimal_exponent(middle) - digits + 1;
  if (ball.is_exact() || has_digits(ball, abs(ball.midpoint()), digits)) return asked;
  return std::max(asked, detail::decimal_exponent(2 * ball.radius().upper()) + 1);
}

}  // namespace

std::string_view to_string(Status status) {
  if (status == Status::certified) return "certified";
  return status == Status::infinite ? "infinite" : "undecided";
}

Value::Value(detail::Enclosure enclosure, const Accuracy& accuracy, int bits)
    : enclosure_(std::move(enclosure)), accuracy_(accuracy), bits_(bits) {
  Ball& ball = enclosure_.ball;
  if (ball.is_finite() && !is_printable(ball)) {
    ball = Ball::indeterminate();
    enclosure_.reason = "the value is outside the range 1e-10000000 to 1e10000000";
  }
  if (ball.is_exact() && !enclosure_.exact) enclosure_.exact = ball.lower();

  if (enclosure_.infinity != 0) {
    status_ = Status::infinite;
  } else if (accuracy.is_binary64()) {
    // Where the result is subnormal or overflows, its bounds must still be narrow.
    const std::optional<double> rounded = detail::round_to_binary64(enclosure_);
    if (rounded && (enclosure_.exact || std::isnormal(*rounded) || has_digits(ball, scale(), 16))) {
      status_ = Status::certified;
      enclosure_.rounded = rounded;
      if (std::isinf(*rounded)) enclosure_.note = "finite, but beyond the range of binary64";
    }
  } else if (enclosure_.exact || has_digits(ball, scale(), accuracy.digit_count())) {
    status_ = Status::certified;
  }
  if (status_ != Status::undecided) enclosure_.reason.clear();
}

Ball Value::scale() const { return enclosure_.scale ? *enclosure_.scale : abs(enclosure_.ball); }

double Value::to_double() const {
  if (status_ == Status::undecided) throw UndecidedError(reason());
  if (status_ == Status::infinite) return enclosure_.infinity * std::numeric_limits<double>::infinity();
  if (enclosure_.rounded) return *enclosure_.rounded;
  return (exact() ? *exact() : enclosure().midpoint().lower()).to_double();
}

std::string Value::to_string() const {
  if (status_ == Status::infinite) return enclosure_.infinity > 0 ? "inf" : "-inf";
  if (is_certified() && accuracy_.is_binary64()) {
    const bool underflows = to_double() == 0 && !(exact() && exact()->is_zero());
    return detail::to_shortest(to_double()) + (underflows ? "e-323" : "");
  }
  const int digits = accuracy_.digit_count();
  if (exact()) {
    if (exact()->is_zero()) return "0";
    const long place = detail::decimal_exponent(*exact()) - digits + 1;
    if ((*exact() / pow(Rational(10), place)).is_integer()) return exact()->to_string();
    return detail::to_decimal(*exact(), place, Rounding::nearest);
  }
  if (!enclosure().is_finite()) return "nan";
  const long place = last_place(enclosure(), digits);
  std::string text = detail::to_decimal(enclosure().midpoint().lower(), place, Rounding::nearest);
  return text == "0" ? detail::zero_to_place(place) : text;
}

Decimal Value::decimal() const {
  std::string value = to_string();
  if (status_ == Status::infinite) return {value, value, value};
  const int digits = accuracy_.digit_count() + 2;
  if (exact()) {
    return {std::move(value), detail::to_significant(*exact(), digits, Rounding::down),
            detail::to_significant(*exact(), digits, Rounding::up)};
  }
  if (!enclosure().is_finite()) return {std::move(value), "-inf", "inf"};
  const long place = last_place(enclosure(), accuracy_.digit_count()) - (accuracy_.is_binary64() ? 3 : 2);
  return {std::move(value), detail::to_decimal(enclosure().lower(), place, Rounding::down),
          detail::to_decimal(enclosure().upper(), place, Rounding::up)};
}

std::ostream& operator<<(std::ostream& out, const Value& value) {
  if (value.status() == Status::undecided) return out << "undecided (" << value.reason() << ")";
  return out << value.to_string();
}

}  // namespace rmtcert
