// Complex balls, over Arb: rectangles, with the guarantees of Ball.
#pragma once

#include <iosfwd>

#include "rmtcert/numeric/ball.hpp"

#include RMTCERT_ARB(acb.h)

namespace rmtcert {

class ComplexBall {
 public:
  ComplexBall() noexcept { acb_init(&value_); }
  template <std::integral I>
  ComplexBall(I integer) : ComplexBall(Ball(integer)) {}
  explicit ComplexBall(Ball real, Ball imag = Ball());

  /// Zero, at this precision: the place for the result of an Arb call.
  [[nodiscard]] static ComplexBall zero(int bits) { return ComplexBall(Ball::zero(bits)); }
  /// The whole plane.
  [[nodiscard]] static ComplexBall indeterminate();

  ComplexBall(const ComplexBall& other) : ComplexBall() {
    acb_set(&value_, &other.value_);
    bits_ = other.bits_;
  }
  ComplexBall(ComplexBall&& other) noexcept : value_(other.value_), bits_(other.bits_) { acb_init(&other.value_); }
  ComplexBall& operator=(ComplexBall other) noexcept {
    acb_swap(&value_, &other.value_);
    bits_ = other.bits_;
    return *this;
  }
  ~ComplexBall() { acb_clear(&value_); }

  [[nodiscard]] int bits() const { return bits_ > 0 ? bits_ : Ball::default_bits; }
  [[nodiscard]] ComplexBall at_bits(int bits) const;
  [[nodiscard]] Ball real() const { return part(&value_.real); }
  [[nodiscard]] Ball imag() const { return part(&value_.imag); }

  [[nodiscard]] bool is_finite() const { return acb_is_finite(&value_) != 0; }
  /// The imaginary part is exactly zero.
  [[nodiscard]] bool is_real() const { return acb_is_real(&value_) != 0; }
  /// The ball is finite and excludes zero.
  [[nodiscard]] bool is_nonzero() const { return is_finite() && acb_contains_zero(&value_) == 0; }
  // Both are false when either ball is not finite.
  [[nodiscard]] bool encloses(const ComplexBall& other) const;
  [[nodiscard]] bool overlaps(const ComplexBall& other) const;

  [[nodiscard]] ComplexBall midpoint() const;
  /// The ball with the largest magnitude in `error` added to the radius of each part.
  [[nodiscard]] ComplexBall widened(const Ball& error) const;
  /// About log2(|midpoint| / radius).
  [[nodiscard]] long accurate_bits() const { return acb_rel_accuracy_bits(&value_); }

  ComplexBall& operator+=(const ComplexBall& other) { return *this = *this + other; }
  ComplexBall& operator-=(const ComplexBall& other) { return *this = *this - other; }
  ComplexBall& operator*=(const ComplexBall& other) { return *this = *this * other; }

  friend ComplexBall operator+(const ComplexBall& a, const ComplexBall& b) { return combine(acb_add, a, b); }
  friend ComplexBall operator-(const ComplexBall& a, const ComplexBall& b) { return combine(acb_sub, a, b); }
  friend ComplexBall operator*(const ComplexBall& a, const ComplexBall& b) { return combine(acb_mul, a, b); }
  friend ComplexBall operator/(const ComplexBall& a, const ComplexBall& b) { return combine(acb_div, a, b); }
  friend ComplexBall operator-(ComplexBall a) {
    acb_neg(a.get(), a.get());
    return a;
  }

  // With a real operand. These are templates so that an integer converts to ComplexBall alone.
  template <std::same_as<Ball> B>
  friend ComplexBall operator+(const ComplexBall& a, const B& b) {
    return combine(acb_add_arb, a, b);
  }
  template <std::same_as<Ball> B>
  friend ComplexBall operator-(const ComplexBall& a, const B& b) {
    return combine(acb_sub_arb, a, b);
  }
  template <std::same_as<Ball> B>
  friend ComplexBall operator*(const ComplexBall& a, const B& b) {
    return combine(acb_mul_arb, a, b);
  }
  template <std::same_as<Ball> B>
  friend ComplexBall operator/(const ComplexBall& a, const B& b) {
    return combine(acb_div_arb, a, b);
  }
  template <std::same_as<Ball> B>
  friend ComplexBall operator+(const B& a, const ComplexBall& b) {
    return b + a;
  }
  template <std::same_as<Ball> B>
  friend ComplexBall operator-(const B& a, const ComplexBall& b) {
    return -(b - a);
  }
  template <std::same_as<Ball> B>
  friend ComplexBall operator*(const B& a, const ComplexBall& b) {
    return b * a;
  }
  template <std::same_as<Ball> B>
  friend ComplexBall operator/(const B& a, const ComplexBall& b) {
    return ComplexBall(a) / b;
  }

  /// Calls an Arb function of the form f(result, z, bits): `z.map(acb_exp)`.
  template <class Function>
  [[nodiscard]] ComplexBall map(Function function) const {
    ComplexBall result = zero(bits());
    function(result.get(), get(), bits());
    return result;
  }

  [[nodiscard]] acb_ptr get() { return &value_; }
  [[nodiscard]] acb_srcptr get() const { return &value_; }

 private:
  template <class Function, class Operand>
  static ComplexBall combine(Function function, const ComplexBall& a, const Operand& b) {
    ComplexBall result;
    result.bits_ = std::max(a.bits_, b.bits_);
    function(result.get(), a.get(), b.get(), result.bits());
    return result;
  }
  [[nodiscard]] Ball part(arb_srcptr source) const;

  acb_struct value_;
  int bits_ = 0;
};

[[nodiscard]] Ball abs(const ComplexBall& z);
[[nodiscard]] ComplexBall conj(ComplexBall z);
/// Principal branches. A ball that straddles the negative axis gives a ball that holds both sides' values.
[[nodiscard]] ComplexBall sqrt(const ComplexBall& z);
[[nodiscard]] ComplexBall log(const ComplexBall& z);
std::ostream& operator<<(std::ostream& out, const ComplexBall& z);

}  // namespace rmtcert
