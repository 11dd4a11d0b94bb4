// Polynomials and power series of fast balls.
#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "numeric/fast/value.hpp"

namespace rmtcert::detail {

/// The coefficients of t^first to t^(end - 1) in the product of two polynomials, neither of them empty.
[[nodiscard]] std::vector<FastValue> convolution(std::span<const FastValue> a, std::span<const FastValue> b,
                                                 std::size_t first, std::size_t end,
                                                 fast::Instructions instructions = fast::Instructions::best);

/// It has the arithmetic of Polynomial that equations are written in.
struct FastSeries {
  std::vector<FastValue> terms;  ///< at least one

  FastSeries(const FastValue& constant) : terms{constant} {}
  FastSeries(int constant) : FastSeries(FastValue::exactly(constant)) {}
  explicit FastSeries(std::vector<FastValue> coefficients) : terms(std::move(coefficients)) {}

  /// As power series, to `length` terms.
  [[nodiscard]] FastSeries over_series(const FastSeries& divisor, long length) const;

  friend FastSeries operator-(FastSeries a);
  friend FastSeries operator+(FastSeries a, const FastSeries& b);
  friend FastSeries operator-(const FastSeries& a, const FastSeries& b) { return a + -b; }
  friend FastSeries operator*(const FastSeries& a, const FastSeries& b);
};

/// Term j is the sum of weight (step x)^j over `count` entries, for the pairs (weight, x) that `entry` gives.
[[nodiscard]] FastSeries power_sums(std::size_t count, double step, std::size_t length,
                                    const std::function<std::pair<FastValue, FastValue>(std::size_t)>& entry,
                                    fast::Instructions instructions = fast::Instructions::best);

}  // namespace rmtcert::detail
