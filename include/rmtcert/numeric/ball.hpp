// Real balls, over Arb. A result holds the exact result for every choice of points in the operands, and
// is not finite when an operand meets a pole or a branch cut.
#pragma once

#include <algorithm>
#include <concepts>
#include <iosfwd>

#include "rmtcert/numeric/rational.hpp"
#include "rmtcert/numeric/truth.hpp"

#include RMTCERT_ARB(arb.h)

namespace rmtcert {

/// A ball carries its working precision, and an operation uses the larger of its operands'.
class Ball {
 public:
  /// The precision of arithmetic between integer constants, which state none of their own.
  static constexpr int default_bits = 64;

  Ball() noexcept { arb_init(&value_); }
  template <std::integral I>
  Ball(I integer) : Ball() {
    arb_set_fmpz(&value_, &Rational(integer).get()->num);
  }
  Ball(const Rational& value, int bits);
  template <std::floating_point F>
  Ball(F) = delete;

  /// Exactly `value`; not finite for NaN and the infinities.
  [[nodiscard]] static Ball from_double(double value, int bits);
  /// Zero, at this precision: the place for the result of an Arb call.
  [[nodiscard]] static Ball zero(int bits);
  /// The whole real line.
  [[nodiscard]] static Ball indeterminate();
  [[nodiscard]] static Ball pi(int bits);

  Ball(const Ball& other) : Ball() {
    arb_set(&value_, &other.value_);
    bits_ = other.bits_;
  }
  Ball(Ball&& other) noexcept : value_(other.value_), bits_(other.bits_) { arb_init(&other.value_); }
  Ball& operator=(Ball other) noexcept {
    arb_swap(&value_, &other.value_);
    bits_ = other.bits_;
    return *this;
  }
  ~Ball() { arb_clear(&value_); }

  [[nodiscard]] int bits() const { return bits_ > 0 ? bits_ : default_bits; }
  /// The same set, or a slightly larger one when `bits` is too few to hold the midpoint.
  [[nodiscard]] Ball at_bits(int bits) const;

  [[nodiscard]] bool is_finite() const { return arb_is_finite(&value_) != 0; }
  /// The radius is zero.
  [[nodiscard]] bool is_exact() const { return is_finite() && arb_is_exact(&value_) != 0; }
  // Each of these is true only when proved, for every point of a finite ball.
  [[nodiscard]] bool is_zero() const { return arb_is_zero(&value_) != 0; }
  [[nodiscard]] bool is_positive() const { return is_finite() && arb_is_positive(&value_) != 0; }
  [[nodiscard]] bool is_negative() const { return is_finite() && arb_is_negative(&value_) != 0; }
  [[nodiscard]] bool is_nonzero() const { return is_positive() || is_negative(); }

  // These three are false when either ball is not finite, so that no test passes on an empty claim.
  [[nodiscard]] bool contains(const Rational& x) const;
  [[nodiscard]] bool encloses(const Ball& other) const;
  [[nodiscard]] bool overlaps(const Ball& other) const;

  /// The midpoint and the radius, each as a ball of radius zero.
  [[nodiscard]] Ball midpoint() const;
  [[nodiscard]] Ball radius() const;
  /// Bounds on the ball. They throw std::domain_error when it is not finite or is beyond 2^(2^26).
  [[nodiscard]] Rational lower() const;
  [[nodiscard]] Rational upper() const;
  /// The ball with the largest magnitude in `error` added to its radius.
  [[nodiscard]] Ball widened(const Ball& error) const;
  /// About log2(|midpoint| / radius).
  [[nodiscard]] long accurate_bits() const { return arb_rel_accuracy_bits(&value_); }
  /// The midpoint as a double: an estimate.
  [[nodiscard]] double approximate() const;

  Ball& operator+=(const Ball& other) { return apply(arb_add, other); }
  Ball& operator-=(const Ball& other) { return apply(arb_sub, other); }
  Ball& operator*=(const Ball& other) { return apply(arb_mul, other); }
  Ball& operator/=(const Ball& other) { return apply(arb_div, other); }

  friend Ball operator+(const Ball& a, const Ball& b) { return combine(arb_add, a, b); }
  friend Ball operator-(const Ball& a, const Ball& b) { return combine(arb_sub, a, b); }
  friend Ball operator*(const Ball& a, const Ball& b) { return combine(arb_mul, a, b); }
  friend Ball operator/(const Ball& a, const Ball& b) { return combine(arb_div, a, b); }
  friend Ball operator-(Ball a) {
    arb_neg(a.get(), a.get());
    return a;
  }

  /// Calls an Arb function of the form f(result, a, b, bits).
  template <class Function>
  [[nodiscard]] static Ball combine(Function function, const Ball& a, const Ball& b) {
    Ball result;
    result.bits_ = std::max(a.bits_, b.bits_);
    function(result.get(), a.get(), b.get(), result.bits());
    return result;
  }
  /// Calls an Arb function of the form f(result, x, bits): `x.map(arb_tanh)`.
  template <class Function>
  [[nodiscard]] Ball map(Function function) const {
    Ball result = zero(bits());
    function(result.get(), get(), bits());
    return result;
  }

  [[nodiscard]] arb_ptr get() { return &value_; }
  [[nodiscard]] arb_srcptr get() const { return &value_; }

 private:
  friend class ComplexBall;

  template <class Function>
  Ball& apply(Function function, const Ball& other) {
    bits_ = std::max(bits_, other.bits_);
    function(get(), get(), other.get(), bits());
    return *this;
  }

  arb_struct value_;
  int bits_ = 0;
};

/// yes: x < y for all x in a and y in b. no: for none. unknown: the balls do not settle it.
[[nodiscard]] Truth is_less(const Ball& a, const Ball& b);

/// A ball that holds both.
[[nodiscard]] Ball hull(const Ball& a, const Ball& b);
/// A ball that holds every point common to two enclosures of one number. Either may be indeterminate.
[[nodiscard]] Ball intersection(const Ball& a, const Ball& b);

[[nodiscard]] Ball abs(Ball x);
[[nodiscard]] Ball min(const Ball& a, const Ball& b);
[[nodiscard]] Ball max(const Ball& a, const Ball& b);
[[nodiscard]] Ball sqrt(const Ball& x);
[[nodiscard]] Ball exp(const Ball& x);
[[nodiscard]] Ball log(const Ball& x);
[[nodiscard]] Ball pow(const Ball& base, const Ball& exponent);
/// x times 2^exponent.
[[nodiscard]] Ball ldexp(Ball x, long exponent);
std::ostream& operator<<(std::ostream& out, const Ball& x);

}  // namespace rmtcert
