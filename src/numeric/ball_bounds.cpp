#include "numeric/ball_bounds.hpp"

namespace rmtcert::detail {

Ball lower_end(const Ball& x) {
  if (!x.is_finite()) return Ball::indeterminate();
  Ball end = Ball::zero(x.bits());
  arb_get_lbound_arf(arb_midref(end.get()), x.get(), x.bits());
  return end;
}

Ball upper_end(const Ball& x) { return -lower_end(-x); }

Ball magnitude_bound(const Ball& x) {
  if (!x.is_finite()) return Ball::indeterminate();
  Ball bound;
  arb_get_mag(arb_radref(bound.get()), x.get());
  return ball_of(arb_radref(bound.get()));
}

Ball magnitude_bound(const ComplexBall& z) {
  if (!z.is_finite()) return Ball::indeterminate();
  Ball bound;
  acb_get_mag(arb_radref(bound.get()), z.get());
  return ball_of(arb_radref(bound.get()));
}

Ball norm_bound(const std::vector<Ball>& vector) {
  Ball sum;
  for (const Ball& entry : vector) {
    const Ball size = magnitude_bound(entry);
    sum += size * size;
  }
  return magnitude_bound(sqrt(sum));
}

Ball ball_of(const mag_struct* bound) {
  Ball ball;
  arf_set_mag(arb_midref(ball.get()), bound);
  return ball;
}

}  // namespace rmtcert::detail
