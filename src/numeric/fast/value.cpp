#include "numeric/fast/value.hpp"

#include "rmtcert/numeric/real.hpp"

namespace rmtcert::detail {

FastValue FastValue::of(const Ball& x) {
  const double high = x.approximate();
  if (!x.is_finite() || !std::isfinite(high)) return {};
  const Ball rest = x - Ball::from_double(high, fast_value_bits);
  const double low = rest.approximate();
  Ball error = rest - Ball::from_double(low, fast_value_bits);
  if (error.is_zero()) return {high, low, 0};
  error = Ball().widened(error);
  return {high, low, fast::bound(mag_get_d(arb_radref(error.get())))};
}

FastValue FastValue::of(const Rational& x) {
  constexpr unsigned long exact_bits = std::numeric_limits<double>::digits;
  const fmpq* const fraction = x.get();
  if (fmpz_bits(&fraction->num) > exact_bits || fmpz_bits(&fraction->den) > exact_bits) {
    return of(Ball(x, fast_value_bits));
  }
  // The remainder of a rounded quotient is a double, so only the last division errs.
  const double numerator = fmpz_get_d(&fraction->num);
  const double denominator = fmpz_get_d(&fraction->den);
  const double high = numerator / denominator;
  const double low = std::fma(-high, denominator, numerator) / denominator;
  return {high, low, fast::unit_roundoff * std::abs(low)};
}

FastValue FastValue::of(const Real& x) {
  return x.exact() != nullptr ? of(*x.exact()) : of(x.enclose(fast_value_bits));
}

Ball FastValue::to_ball() const {
  if (!is_finite()) return Ball::indeterminate();
  const auto exact = [](double x) { return Ball::from_double(x, fast_value_bits); };
  return (exact(high) + exact(low)).widened(exact(radius));
}

}  // namespace rmtcert::detail
