// Error-free transformations: a sum or product of doubles as its rounded value and its exact error.
// They need round-to-nearest and no contraction, and are exact barring overflow and, for products, underflow.
// V is double, or a vector of doubles whose `fma` is found by argument.
#pragma once

#include <cfloat>
#include <cmath>

static_assert(FLT_EVAL_METHOD == 0, "doubles must be evaluated in double precision");

namespace rmtcert::detail {

/// The unevaluated sum high + low.
template <class V>
struct Compensated {
  V high{};
  V low{};
};
using DoubleDouble = Compensated<double>;

/// Knuth's sum: |low| <= 2^-53 |high|.
template <class V>
[[gnu::always_inline]] inline Compensated<V> two_sum(V a, V b) {
  const V sum = a + b;
  const V b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// One instruction where the caller is compiled for FMA; elsewhere the C library's exact fma.
template <class V>
[[gnu::always_inline]] inline Compensated<V> two_product(V a, V b) {
  using std::fma;
  const V product = a * b;
  return {product, fma(a, b, -product)};
}

}  // namespace rmtcert::detail
