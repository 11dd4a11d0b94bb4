#include "numeric/fast/value.hpp"

#include "numeric/plain_double.hpp"
#include "rmtcert/numeric/real.hpp"

namespace rmtcert::detail {

namespace {

/// The exact sum of a midpoint and a double.
void add_exactly(arf_struct* sum, double term) {
  if (term == 0) return;
  const Ball part = Ball::from_double(term, fast_value_bits);
  arf_add(sum, sum, arb_midref(part.get()), ARF_PREC_EXACT, ARF_RND_DOWN);
}

}  // namespace

FastValue FastValue::of(const Ball& x) {
  const double high = x.approximate();
  if (!x.is_finite() || !std::isfinite(high)) return {};
  Ball rest = x;
  add_exactly(arb_midref(rest.get()), -high);
  const double low = rest.approximate();
  add_exactly(arb_midref(rest.get()), -low);
  if (rest.is_zero()) return {high, low, 0};
  Ball error;
  arb_get_mag(arb_radref(error.get()), rest.get());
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
  Ball result = Ball::from_double(high, fast_value_bits);
  add_exactly(arb_midref(result.get()), low);
  mag_set_d(arb_radref(result.get()), radius);
  return result;
}

}  // namespace rmtcert::detail
