// Coefficients of W Q^e for power series W and Q, which is what Lagrange inversion asks for: a moment is one
// coefficient of a power of its own. The powers that moments share are kept, so a list of N moments costs about
// 2 sqrt(N) products of series, and a single moment about 2 log2(N).
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail {

constexpr long max_moment_order = 10'000;

/// The number of terms in the table that serves this order. It depends on nothing else, so neither does a result.
[[nodiscard]] long table_length(long order);

/// T is Rational, Ball or FastValue.
template <class T>
class PowerTable {
 public:
  /// Both series have the length of the table.
  PowerTable(std::vector<T> weight, std::vector<T> base);
  PowerTable(PowerTable&& other) noexcept
      : weight_(std::move(other.weight_)), squares_(std::move(other.squares_)), products_(std::move(other.products_)) {}

  /// The coefficient of t^index in W Q^exponent.
  [[nodiscard]] T coefficient(long exponent, long index) const;

 private:
  using Series = std::vector<T>;

  Series weight_;
  mutable std::mutex mutex_;
  mutable std::vector<Series> squares_;      ///< Q, Q^2, Q^4, ...
  mutable std::map<long, Series> products_;  ///< W Q^e for small e, and Q^e for multiples of the stride
};

}  // namespace rmtcert::detail
