// A finite double as an integer times a power of 2.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

namespace rmtcert::detail {

struct DoubleParts {
  std::int64_t integer;  ///< under 2^53 in size
  int exponent;

  explicit DoubleParts(double x) {
    constexpr int fraction_bits = std::numeric_limits<double>::digits - 1;
    constexpr int bias = std::numeric_limits<double>::max_exponent - 1 + fraction_bits;
    const auto word = std::bit_cast<std::int64_t>(x);
    const std::int64_t size = word & std::numeric_limits<std::int64_t>::max();
    const std::int64_t biased = std::max<std::int64_t>(size >> fraction_bits, 1);  // as for a subnormal number
    const std::int64_t sign = word >> std::numeric_limits<std::int64_t>::digits;   // 0 or -1, to spare a branch
    integer = ((size - ((biased - 1) << fraction_bits)) ^ sign) - sign;
    exponent = static_cast<int>(biased) - bias;
  }

  /// The exponent of the lowest bit that is set; for zero, the greatest int.
  [[nodiscard]] int lowest_bit() const {
    return integer == 0 ? std::numeric_limits<int>::max()
                        : exponent + std::countr_zero(static_cast<std::uint64_t>(integer));
  }
};

}  // namespace rmtcert::detail
