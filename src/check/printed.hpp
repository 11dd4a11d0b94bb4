// How finely a column of numbers was printed, as far as the numbers themselves show it.
#pragma once

#include <limits>

#include "rmtcert/check/check.hpp"

namespace rmtcert::detail {

/// `%.6g` bounds the significant digits and `%.6f` the last place. A column obeys both bounds, one of them tightly.
struct Printed {
  long digits = 0;                                ///< the most significant digits; 0 if all are zeros
  long place = std::numeric_limits<long>::max();  ///< no entry has a digit below 10^place

  /// A double counts as the shortest decimal that reads back as it. `shown_digits`, if not 0, includes trailing
  /// zeros.
  [[nodiscard]] static Printed of(const Array& column, int shown_digits, Given given);

  /// Fewer digits than the format of the numbers holds.
  [[nodiscard]] bool is_short(Given given) const;
  /// The place of the last digit that would be printed for a number of this size.
  [[nodiscard]] long last_place(const Rational& x) const;
};

}  // namespace rmtcert::detail
