#include "rmtcert/numeric/ball.hpp"

#include <cmath>
#include <ostream>
#include <stdexcept>

namespace rmtcert {
namespace {

constexpr long largest_rational_exponent = 1L << 26;

/// The lower end of x, to a precision that loses next to nothing.
Rational lower_end(const Ball& x) {
  Ball end;
  arf_struct* const bound = arb_midref(end.get());
  arb_get_lbound_arf(bound, x.get(), std::max<long>(x.bits(), arb_bits(x.get())) + 64);
  if (!x.is_finite() || arf_cmpabs_2exp_si(bound, largest_rational_exponent) > 0) {
    throw std::domain_error("the ball has no finite bounds");
  }
  if (arf_cmpabs_2exp_si(bound, -largest_rational_exponent) < 0) {
    return arf_sgn(bound) >= 0 ? Rational() : ldexp(Rational(-1), -largest_rational_exponent);
  }
  Rational result;
  arf_get_fmpq(result.get(), bound);
  return result;
}

}  // namespace

Ball::Ball(const Rational& value, int bits) : Ball() {
  bits_ = std::max(bits, 2);
  arb_set_fmpq(&value_, value.get(), bits_);
}

Ball Ball::from_double(double value, int bits) {
  Ball result = zero(bits);
  // Arb's conversion does arithmetic on the double, which a flush-to-zero mode would spoil for subnormals.
  if (std::isnormal(value)) {
    arb_set_d(result.get(), value);
  } else if (std::isfinite(value)) {
    arb_set_fmpq(result.get(), Rational::from_double(value).get(), 64);
  } else {
    arb_indeterminate(result.get());
  }
  return result;
}

Ball Ball::zero(int bits) {
  Ball result;
  result.bits_ = std::max(bits, 2);
  return result;
}

Ball Ball::indeterminate() {
  Ball result;
  arb_indeterminate(result.get());
  return result;
}

Ball Ball::pi(int bits) {
  Ball result = zero(bits);
  arb_const_pi(result.get(), result.bits());
  return result;
}

Ball Ball::at_bits(int bits) const {
  Ball result = zero(bits);
  arb_set_round(result.get(), get(), result.bits());
  return result;
}

bool Ball::contains(const Rational& x) const { return is_finite() && arb_contains_fmpq(get(), x.get()) != 0; }

bool Ball::encloses(const Ball& other) const {
  if (!is_finite() || !other.is_finite()) return false;
  // Arb's exact test is slow, and a bound on the distance usually settles it.
  Ball difference = zero(MAG_BITS);
  arf_sub(arb_midref(difference.get()), arb_midref(get()), arb_midref(other.get()), MAG_BITS, ARF_RND_UP);
  mag_struct* const reach = arb_radref(difference.get());
  arf_get_mag(reach, arb_midref(difference.get()));
  mag_add(reach, reach, arb_radref(other.get()));
  return mag_cmp(reach, arb_radref(get())) <= 0 || arb_contains(get(), other.get()) != 0;
}

bool Ball::overlaps(const Ball& other) const {
  return is_finite() && other.is_finite() && arb_overlaps(get(), other.get()) != 0;
}

Ball Ball::midpoint() const {
  Ball result = *this;
  mag_zero(arb_radref(result.get()));
  return result;
}

Ball Ball::radius() const {
  Ball result = zero(bits());
  arb_get_rad_arb(result.get(), get());
  return result;
}

Rational Ball::lower() const { return lower_end(*this); }

Rational Ball::upper() const { return -lower_end(-*this); }

Ball Ball::widened(const Ball& error) const {
  if (!error.is_finite()) return indeterminate();
  Ball result = *this;
  arb_add_error(result.get(), error.get());
  return result;
}

double Ball::approximate() const { return arf_get_d(arb_midref(get()), ARF_RND_NEAR); }

Truth is_less(const Ball& a, const Ball& b) {
  if (!a.is_finite() || !b.is_finite()) return Truth::unknown;
  if (arb_lt(a.get(), b.get()) != 0) return Truth::yes;
  return arb_ge(a.get(), b.get()) != 0 ? Truth::no : Truth::unknown;
}

Ball hull(const Ball& a, const Ball& b) {
  return a.is_finite() && b.is_finite() ? Ball::combine(arb_union, a, b) : Ball::indeterminate();
}

Ball intersection(const Ball& a, const Ball& b) {
  if (!a.is_finite() || a.encloses(b)) return b;
  if (!b.is_finite() || b.encloses(a)) return a;
  if (!a.overlaps(b)) throw std::logic_error("two enclosures of one number are disjoint");
  return Ball::combine(arb_intersection, a, b);
}

Ball abs(Ball x) {
  arb_abs(x.get(), x.get());
  return x;
}

Ball min(const Ball& a, const Ball& b) { return Ball::combine(arb_min, a, b); }

Ball max(const Ball& a, const Ball& b) { return Ball::combine(arb_max, a, b); }

Ball sqrt(const Ball& x) { return x.map(arb_sqrt); }

Ball exp(const Ball& x) { return x.map(arb_exp); }

Ball log(const Ball& x) { return x.map(arb_log); }

Ball pow(const Ball& base, const Ball& exponent) { return Ball::combine(arb_pow, base, exponent); }

Ball ldexp(Ball x, long exponent) {
  arb_mul_2exp_si(x.get(), x.get(), exponent);
  return x;
}

std::ostream& operator<<(std::ostream& out, const Ball& x) {
  char* const text = arb_get_str(x.get(), x.bits() * 3 / 10 + 1, ARB_STR_MORE);
  const std::string copy = text;
  flint_free(text);
  return out << copy;
}

}  // namespace rmtcert
