#include "rmtcert/numeric/complex_ball.hpp"

#include <ostream>

namespace rmtcert {

ComplexBall::ComplexBall(Ball real, Ball imag) : ComplexBall() {
  arb_swap(&value_.real, real.get());
  arb_swap(&value_.imag, imag.get());
  bits_ = std::max(real.bits_, imag.bits_);
}

ComplexBall ComplexBall::indeterminate() { return ComplexBall(Ball::indeterminate(), Ball::indeterminate()); }

Ball ComplexBall::part(arb_srcptr source) const {
  Ball result;
  arb_set(result.get(), source);
  result.bits_ = bits_;
  return result;
}

ComplexBall ComplexBall::at_bits(int bits) const {
  ComplexBall result = zero(bits);
  acb_set_round(result.get(), get(), result.bits());
  return result;
}

bool ComplexBall::encloses(const ComplexBall& other) const {
  return real().encloses(other.real()) && imag().encloses(other.imag());
}

bool ComplexBall::overlaps(const ComplexBall& other) const {
  return is_finite() && other.is_finite() && acb_overlaps(get(), other.get()) != 0;
}

ComplexBall ComplexBall::midpoint() const {
  ComplexBall result = *this;
  mag_zero(arb_radref(&result.value_.real));
  mag_zero(arb_radref(&result.value_.imag));
  return result;
}

ComplexBall ComplexBall::widened(const Ball& error) const {
  return ComplexBall(real().widened(error), imag().widened(error));
}

Ball abs(const ComplexBall& z) {
  Ball result = Ball::zero(z.bits());
  acb_abs(result.get(), z.get(), z.bits());
  return result;
}

ComplexBall conj(ComplexBall z) {
  acb_conj(z.get(), z.get());
  return z;
}

ComplexBall sqrt(const ComplexBall& z) { return z.map(acb_sqrt); }

ComplexBall log(const ComplexBall& z) { return z.map(acb_log); }

std::ostream& operator<<(std::ostream& out, const ComplexBall& z) {
  return out << z.real() << " + " << z.imag() << "i";
}

}  // namespace rmtcert
