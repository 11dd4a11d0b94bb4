// Exact numbers as decimal text. All rounding for output is done here, in integer arithmetic.
#pragma once

#include <string>

#include "rmtcert/numeric/rational.hpp"

namespace rmtcert::detail {

enum class Rounding { down, nearest, up };

/// The e with 10^e <= |x| < 10^(e+1). x must not be zero.
[[nodiscard]] long decimal_exponent(const Rational& x);

/// x rounded to a multiple of 10^place, which is the place of the last digit written.
[[nodiscard]] std::string to_decimal(const Rational& x, long place, Rounding rounding);

/// `0e-17`: a number that rounds to zero at 10^place. A plain `0` is kept for what is proved to be zero.
[[nodiscard]] std::string zero_to_place(long place);

/// x to this many significant digits, without trailing zeros.
[[nodiscard]] std::string to_significant(const Rational& x, long digits, Rounding rounding = Rounding::nearest);

/// The shortest text that reads back as this double; `inf`, `-inf` or `nan` for those.
[[nodiscard]] std::string to_shortest(double x);

/// Text cut to a length that suits a message.
[[nodiscard]] std::string abbreviated(std::string text);

}  // namespace rmtcert::detail
