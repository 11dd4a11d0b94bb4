// Error-free transformations: a sum or product of doubles as its rounded value and its exact error.
// They need round-to-nearest and no contraction, and are exact barring overflow and, for products, underflow.
#pragma once

#include <cfloat>
#include <cmath>

static_assert(FLT_EVAL_METHOD == 0, "doubles must be evaluated in double precision");

namespace rmtcert::detail {

/// The unevaluated sum high + low.
struct DoubleDouble {
  double high = 0;
  double low = 0;
};

/// Knuth's sum: |low| <= 2^-53 |high|.
[[gnu::always_inline]] inline DoubleDouble two_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// One instruction where the caller is compiled for FMA; elsewhere the C library's exact fma.
[[gnu::always_inline]] inline DoubleDouble two_product(double a, double b) {
  const double product = a * b;
  return {product, std::fma(a, b, -product)};
}

}  // namespace rmtcert::detail
