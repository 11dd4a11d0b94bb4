// The arithmetic of the binary64 filter: Newton's method in double, one compensated residual, a root certificate,
// the branch test and a rounding test, with no branches. The numbered bounds are proved in docs/filter.md.
#pragma once

#include <cstddef>

#include "numeric/double_double.hpp"

namespace rmtcert::detail {

/// The quartic as p(M) = sum of c[k][j] s^j M^k, where s is x over a power of two. For u = 2^-53, each c is
/// within u^2 bound of high + low, with |high| <= bound, |low| <= u bound and 2^-200 <= bound <= 2^100.
struct FilterPolynomial {
  struct Coefficient {
    double high;
    double low;
    double bound;
  };
  Coefficient c[5][3];
  DoubleDouble inverse_pi;
};

/// Points s, with a start for M at each. The arrays are whole, so a kernel may read past `size`.
struct FilterBatch {
  static constexpr std::size_t capacity = 128;
  std::size_t size = 0;
  double s[capacity] = {};
  double real[capacity] = {};
  double imag[capacity] = {};
  double density[capacity] = {};  ///< -Im M / (pi s) correctly rounded, or 0 where that is not proved
};

void run_portable_kernel(const FilterPolynomial& p, FilterBatch& batch);
/// Whether `run_vector_kernel` may be called: it needs AVX2 and FMA.
[[nodiscard]] bool has_vector_kernel();
void run_vector_kernel(const FilterPolynomial& p, FilterBatch& batch);

[[gnu::always_inline]] inline double keep_if(int condition, double x) { return condition != 0 ? x : 0.0; }

/// V is double, or a vector of doubles with `abs`, `fma` and `keep_if`.
template <class V>
class FilterKernel {
 public:
  [[gnu::always_inline]] static V density(const FilterPolynomial& p, V s, V real, V imag) {
    const FilterKernel kernel(p, s);
    Point y{real, imag};
    for (int step = 0; step < 3; ++step) {
      const Point t = newton_step(kernel.value(y), kernel.slope(y));
      y = {y.real + t.real, y.imag + t.imag};
    }
    return kernel.certify(y, p.inverse_pi);
  }

 private:
  using Pair = Compensated<V>;
  struct Point {
    V real;
    V imag;
  };

  [[gnu::always_inline]] FilterKernel(const FilterPolynomial& p, V s) : s_(s) {
#pragma GCC unroll 5
    for (int k = 0; k < 5; ++k) {
      const auto pair = [&](int j) { return Pair{p.c[k][j].high, p.c[k][j].low}; };
      c_[k] = add_product(pair(0), add_product(pair(1), pair(2), s), s);
      rounded_[k] = c_[k].high + c_[k].low;
      bound_[k] = (p.c[k][2].bound * s + p.c[k][1].bound) * s + p.c[k][0].bound;
    }
  }

  /// sum + a b, with the rounding errors of the high parts kept in the low part. Bound (1).
  [[gnu::always_inline]] static Pair add_product(Pair sum, Pair a, V b) {
    using std::fma;
    const Pair product = two_product(a.high, b);
    const Pair total = two_sum(sum.high, product.high);
    return {total.high, sum.low + (fma(a.low, b, product.low) + total.low)};
  }

  [[gnu::always_inline]] static V norm(Point z) {
    using std::abs;
    return abs(z.real) + abs(z.imag);
  }

  [[gnu::always_inline]] static Point horner_step(Point sum, Point y, V c) {
    return {sum.real * y.real - sum.imag * y.imag + c, sum.real * y.imag + sum.imag * y.real};
  }

  /// -value / slope.
  [[gnu::always_inline]] static Point newton_step(Point value, Point slope) {
    const V scale = -1.0 / (slope.real * slope.real + slope.imag * slope.imag);
    return horner_step(value, {slope.real * scale, -slope.imag * scale}, 0.0);
  }

  [[gnu::always_inline]] Point value(Point y) const {
    Point sum{rounded_[4], 0.0};
#pragma GCC unroll 4
    for (int k = 3; k >= 0; --k) sum = horner_step(sum, y, rounded_[k]);
    return sum;
  }

  [[gnu::always_inline]] Point slope(Point y) const {
    Point sum{4.0 * rounded_[4], 0.0};
#pragma GCC unroll 3
    for (int k = 3; k >= 1; --k) sum = horner_step(sum, y, static_cast<double>(k) * rounded_[k]);
    return sum;
  }

  [[gnu::always_inline]] Point accurate_value(Point y) const {
    Pair real = c_[4];
    Pair imag{0.0, 0.0};
#pragma GCC unroll 4
    for (int k = 3; k >= 0; --k) {
      const Pair next = add_product(add_product(c_[k], real, y.real), imag, -y.imag);
      imag = add_product(add_product({0.0, 0.0}, real, y.imag), imag, y.real);
      real = next;
    }
    return {real.high + real.low, imag.high + imag.low};
  }

  [[gnu::always_inline]] V certify(Point y, DoubleDouble inverse_pi) const {
    using std::fma;
    const Point residual = accurate_value(y);
    const Point derivative = slope(y);
    const Point t = newton_step(residual, derivative);

    // The polynomial of the bounds, and its two derivatives, at a radius that covers the disc.
    const V size = norm(y);
    const V r = size * (1 + 0x1p-20);
    const V sum = (((bound_[4] * r + bound_[3]) * r + bound_[2]) * r + bound_[1]) * r + bound_[0];
    const V first = ((4.0 * bound_[4] * r + 3.0 * bound_[3]) * r + 2.0 * bound_[2]) * r + bound_[1];
    const V second = (12.0 * bound_[4] * r + 6.0 * bound_[3]) * r + 2.0 * bound_[2];

    const V inverse_slope = 1.5 / norm(derivative);                        // at least 1 / |derivative|
    const V value_error = 0x1p-96 * sum + 0x1p-52 * norm(residual);        // (2)
    const V radius = 2.0 * (norm(t) + value_error * inverse_slope);        // of the disc about y
    const V spread = (0x1p-48 * first + radius * second) * inverse_slope;  // (3), relative to |derivative|
    const V root_error = 2.0 * (value_error * inverse_slope + norm(t) * (spread + 0x1p-49));  // (4)
    const auto is_proved = (s_ > 0x1p-60) & (s_ < 0x1p60) & (size > 0x1p-60) & (size < 0x1p60) &
                           (radius < 0x1p-21 * size) & (spread < 0.25) & (y.imag + 2.0 * radius < 0.0);

    // -Im(y + t) / (pi s) in two doubles, and whether all within its error rounds alike. (5)
    const Pair height = two_sum(-y.imag, -t.imag);
    const Pair over_pi = add_product({0.0, height.high * inverse_pi.low}, height, inverse_pi.high);
    const V quotient = over_pi.high / s_;
    const Pair result = two_sum(quotient, (fma(-quotient, s_, over_pi.high) + over_pi.low) / s_);
    const V error = result.high * (2.0 * root_error / height.high + 0x1p-97);
    const auto rounds_alike =
        (result.high + (result.low + error) == result.high) & (result.high + (result.low - error) == result.high);
    return keep_if(is_proved & rounds_alike, result.high);
  }

  V s_;
  Pair c_[5];
  V rounded_[5];
  V bound_[5];
};

}  // namespace rmtcert::detail
