#include "expression/normal.hpp"

#include <cmath>
#include <numbers>

#include RMTCERT_ARB(acb_hypgeom.h)
#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail::expression {
namespace {

/// A ball with fewer accurate bits is evaluated at its centre and widened, as the direct formula would be loose.
constexpr long narrow_ball_bits = 20;
/// From this t on, so many terms of Laplace's continued fraction give the hazard to the last bit of a double.
constexpr double fraction_start = 5;
constexpr int fraction_terms = 40;

Ball root_two_pi(int bits) { return sqrt(ldexp(Ball::pi(bits), 1)); }
Ball root_two(int bits) { return sqrt(Ball(2, bits)); }
bool is_centred_right(const Ball& x) { return arf_sgn(arb_midref(x.get())) > 0; }

/// exp(t^2 / 2) and erfc each lose log2(t^2) bits.
int bits_for_tail(const Ball& size) {
  return size.bits() +
         2 * static_cast<int>(std::clamp<slong>(arf_abs_bound_lt_2exp_si(arb_midref(size.get())), 0, size.bits()));
}

Ball upper_tail(const Ball& t) { return ldexp((t / root_two(t.bits())).map(arb_hypgeom_erfc), -1); }

Ball mills_ratio(const Ball& point) {
  const Ball t = point.at_bits(bits_for_tail(point));
  return (upper_tail(t) * exp(ldexp(t * t, -1)) * root_two_pi(t.bits())).at_bits(point.bits());
}

/// By the integral, |M^(k)(c)| <= |M^(k)(Re c)|, and the latter alternate in sign. So Taylor's series gives
/// |M(t) - M(c)| <= M(Re c - r) - M(Re c) wherever |t - c| <= r.
ComplexBall mills_ratio(const ComplexBall& ball) {
  if (ball.accurate_bits() < narrow_ball_bits && acb_is_exact(ball.get()) == 0) {
    const ComplexBall centre = ball.midpoint();
    const Ball radius = abs(ComplexBall(ball.real().radius(), ball.imag().radius()));
    return mills_ratio(centre).widened(mills_ratio(centre.real() - radius) - mills_ratio(centre.real()));
  }
  if (ball.is_real()) return ComplexBall(mills_ratio(ball.real()));
  const ComplexBall t = ball.at_bits(bits_for_tail(abs(ball)));
  const ComplexBall tail = (t / root_two(t.bits())).map(acb_hypgeom_erfc) / 2;
  return (tail * (t * t / 2).map(acb_exp) * root_two_pi(t.bits())).at_bits(ball.bits());
}

/// phi(t). Its size is exp((y^2 - x^2) / 2) / sqrt(2 pi), which the square of a wide ball would overstate.
ComplexBall density(const ComplexBall& t) {
  if (t.accurate_bits() >= narrow_ball_bits) return (-(t * t) / 2).map(acb_exp) / root_two_pi(t.bits());
  const Ball x = max(abs(t.real().midpoint()) - t.real().radius(), 0);
  const Ball y = abs(t.imag().midpoint()) + t.imag().radius();
  const ComplexBall disc = ComplexBall::zero(t.bits()).widened(exp(ldexp(y * y - x * x, -1)));
  const ComplexBall direct = (-(t * t) / 2).map(acb_exp);
  return ComplexBall(intersection(disc.real(), direct.real()), intersection(disc.imag(), direct.imag())) /
         root_two_pi(t.bits());
}

ComplexBall log_in_right_half(const ComplexBall& z) {
  return z.real().is_positive() ? log(z) : ComplexBall::indeterminate();
}

}  // namespace

Ball hazard(const Ball& t) { return 1 / mills_ratio(t); }

ComplexBall hazard(const ComplexBall& t) {
  if (is_centred_right(t.real())) return 1 / mills_ratio(t);
  const ComplexBall phi = density(t);
  return phi / (1 - phi * mills_ratio(-t));
}

double hazard(double t) {
  if (!(t >= fraction_start)) {
    return std::numbers::sqrt2 * std::numbers::inv_sqrtpi * std::exp(-t * t / 2) / std::erfc(t / std::numbers::sqrt2);
  }
  double fraction = t;
  for (int k = fraction_terms; k > 0; --k) fraction = t + k / fraction;
  return fraction;
}

Ball lognormcdf(const Ball& t) { return is_centred_right(t) ? (-upper_tail(t)).map(arb_log1p) : log(upper_tail(-t)); }

ComplexBall lognormcdf(const ComplexBall& t) {
  if (!is_centred_right(t.real())) return log_in_right_half(mills_ratio(-t) / root_two_pi(t.bits())) - t * t / 2;
  const ComplexBall tail = density(t) * mills_ratio(t);
  return (1 - tail.real()).is_positive() ? (-tail).map(acb_log1p) : ComplexBall::indeterminate();
}

double lognormcdf(double t) {
  if (t > 0) return std::log1p(-std::erfc(t / std::numbers::sqrt2) / 2);
  return -t * t / 2 - std::log(hazard(-t) * std::numbers::sqrt2 / std::numbers::inv_sqrtpi);
}

ComplexBall complementary_error(const ComplexBall& z) {
  if (z.accurate_bits() >= narrow_ball_bits) return z.map(acb_hypgeom_erfc);
  const bool is_right = is_centred_right(z.real());
  const ComplexBall t = (is_right ? z : -z) * root_two(z.bits());
  const ComplexBall tail = density(t) * mills_ratio(t) * 2;
  return is_right ? tail : 2 - tail;
}

}  // namespace rmtcert::detail::expression
