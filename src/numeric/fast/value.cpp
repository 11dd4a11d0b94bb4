#include "numeric/fast/value.hpp"

#include "numeric/plain_double.hpp"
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
  const fmpz top = x.get()->num, bottom = x.get()->den;
  if (const std::optional<double> binary = as_plain_double(x)) return exactly(*binary);
  if (COEFF_IS_MPZ(top) || COEFF_IS_MPZ(bottom)) return of(Ball(x, fast_value_bits));
  const auto split = [](long word) {
    const auto leading = static_cast<double>(word);
    return fast::FastBall<double>(leading, static_cast<double>(word - static_cast<long>(leading)));
  };
  const fast::FastBall<double> numerator = split(top), denominator = split(bottom);
  if (numerator.low != 0 || denominator.low != 0) return of(numerator / denominator);
  // The remainder of a rounded quotient is a double, so only the last division errs.
  const double high = numerator.high / denominator.high;
  const double low = std::fma(-high, denominator.high, numerator.high) / denominator.high;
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
