#include "numeric/plain_double.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace rmtcert::detail {

std::optional<double> as_plain_double(const Rational& x) {
  constexpr unsigned long exact_double_bits = std::numeric_limits<double>::digits;
  constexpr unsigned long most_twos = 1000;
  const fmpq* const fraction = x.get();
  if (fmpz_bits(&fraction->num) > exact_double_bits) return std::nullopt;
  const unsigned long twos = fmpz_val2(&fraction->den);
  if (twos > most_twos || twos + 1 != fmpz_bits(&fraction->den)) return std::nullopt;
  return std::ldexp(static_cast<double>(fraction->num), -static_cast<int>(twos));
}

void append_shortest(std::string& text, double x) {
  std::array<char, 32> digits{};
  // Past 2^53 the plain form would be padded with digits that say nothing.
  const auto style =
      std::abs(x) < 1e15 && (std::abs(x) >= 1e-5 || x == 0) ? std::chars_format::fixed : std::chars_format::scientific;
  const double shown = std::isnan(x) ? std::abs(x) : x;  // a NaN has no sign
  text.append(digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), shown, style).ptr - digits.data());
}

}  // namespace rmtcert::detail
