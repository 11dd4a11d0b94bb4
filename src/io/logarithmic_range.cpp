#include "io/logarithmic_range.hpp"

#include <memory>

#include "numeric/decimal.hpp"
#include "numeric/fast/value.hpp"
#include "numeric/floating_point_guard.hpp"
#include "rmtcert/numeric/ball.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {
namespace {

using detail::FastValue;

/// The place of the last of 17 digits, below the first.
constexpr int last_digit = 16;

Rational to_17_digits(const Rational& positive) {
  const Rational unit = pow(Rational(10), detail::decimal_exponent(positive) - last_digit);
  return floor(positive / unit + Rational(1, 2)) * unit;
}

/// The same entries as doubles, in the fast arithmetic.
class FastProgression {
 public:
  /// The terms are start exp(rate index), with decimal exponents from `least` to `most`.
  FastProgression(const Ball& start, const Ball& rate, std::size_t count, long least, long most)
      : start_(FastValue::of(start).ball()), least_(least) {
    for (std::size_t stride = 1; stride < count; stride *= radix) {
      const Fine ratio = FastValue::of(exp(rate * Ball(stride))).ball();
      std::vector<Fine>& powers = powers_.emplace_back(1, Fine(1));
      while (powers.size() < radix) powers.push_back(normalized(powers.back() * ratio));
    }
    for (long exponent = least; exponent <= most; ++exponent) {
      units_.push_back(FastValue::of(pow(Rational(10), exponent - last_digit)).ball());
    }
  }

  /// NaN where either rounding is in doubt.
  [[nodiscard]] double nearest(std::size_t index) const {
    constexpr double margin = 0x1p-20;  // in the last digit; far above the errors of this test and of the exact entry
    const detail::FloatingPointGuard guard;
    Fine term = start_;
    for (std::size_t digit = 0; index > 0; ++digit, index /= radix) term = term * powers_[digit][index % radix];
    const double place = std::floor(std::log10(term.high)) - static_cast<double>(least_);
    if (!(place >= 0 && place < static_cast<double>(units_.size()))) return detail::fast::not_a_number;
    const Fine& unit = units_[static_cast<std::size_t>(place)];
    const Fine digits = normalized(term / unit);  // whose high part is an integer, if there are 17
    const double rest = std::round(digits.low);
    const bool is_settled =
        digits.high > 1e16 && digits.high < 1e17 && std::abs(digits.low - rest) + digits.radius < 0.5 - margin;
    return is_settled ? rounded(Fine(digits.high, rest) * unit) : detail::fast::not_a_number;
  }

 private:
  using Fine = detail::fast::FastBall<double>;
  static constexpr std::size_t radix = 128;  // a million entries take three products each

  Fine start_;
  long least_;
  std::vector<std::vector<Fine>> powers_;  ///< for each digit of an index, by its value
  std::vector<Fine> units_;                ///< of the last digit, by decimal exponent
};

}  // namespace

List logarithmic_range(const Rational& first, const Rational& last, std::size_t count) {
  if (first.sign() * last.sign() <= 0) throw InputError("the ends of a log range must be nonzero and of one sign");
  constexpr int bits = 192;
  const Ball start(abs(first), bits);
  const Ball span = log(Ball(last / first, bits));
  const auto at = [=](std::size_t index) {
    if (index == 0) return first;
    if (index + 1 == count) return last;
    const Ball size = start * exp(span * Ball(index) / Ball(count - 1));
    return to_17_digits(size.midpoint().lower()) * first.sign();
  };
  List list{count, at, {}};

  constexpr std::size_t least_fast_count = 16;  // fewer do not repay the tables
  constexpr long fast_decades = 300;            // within these, every entry has a finite nearest double
  const long least = detail::decimal_exponent(std::min(abs(first), abs(last)));
  const long most = detail::decimal_exponent(std::max(abs(first), abs(last)));
  if (count < least_fast_count || least < -fast_decades || most > fast_decades) return list;
  const detail::FloatingPointGuard guard;
  const auto terms = std::make_shared<const FastProgression>(start, span / Ball(count - 1), count, least, most);
  list.nearest = [=, sign = first.sign()](std::size_t index) {
    const double size = index == 0 || index + 1 == count ? detail::fast::not_a_number : terms->nearest(index);
    return std::isnan(size) ? at(index).to_double() : sign * size;
  };
  return list;
}

}  // namespace rmtcert::io
