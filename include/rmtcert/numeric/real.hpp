// A real input to a certificate: a rational, a number that can be enclosed to any precision (the variance
// of tanh, a spectral edge), or any point of an interval.
#pragma once

#include <functional>
#include <memory>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert {

class Real {
 public:
  Real() = default;
  Real(Rational exact) : exact_(std::move(exact)) {}
  template <std::integral I>
  Real(I integer) : exact_(integer) {}
  template <std::floating_point F>
  Real(F) = delete;

  /// `enclose(bits)` must hold the number, and should shrink as `bits` grows. It may return an
  /// indeterminate ball. Its results are kept, and it is called by one thread at a time.
  [[nodiscard]] static Real computed(std::function<Ball(int bits)> enclose);
  /// Every point of [lower, upper] at once: what is proved for it holds for each.
  [[nodiscard]] static Real between(const Rational& lower, const Rational& upper);

  /// The value if it is known to be rational, else null.
  [[nodiscard]] const Rational* exact() const { return source_ ? nullptr : &exact_; }
  /// Proved to be zero.
  [[nodiscard]] bool is_zero() const { return !source_ && exact_.is_zero(); }
  /// Made by `between`, or from such a number, so that more bits do not narrow it.
  [[nodiscard]] bool is_interval() const;
  /// Equal rationals, or copies of one computed number. False does not mean unequal.
  [[nodiscard]] bool is_same(const Real& other) const;
  /// The bits in the rationals that define it: a measure of the cancellation that it can cause.
  [[nodiscard]] long height_bits() const;

  /// Depends on `bits` alone, not on earlier calls, so that output is the same on any number of threads.
  [[nodiscard]] Ball enclose(int bits) const;

  // Exact where the operands are. Adding an exact 0, or multiplying by an exact 1, gives the same number.
  friend Real operator+(const Real& a, const Real& b);
  friend Real operator-(const Real& a, const Real& b);
  friend Real operator*(const Real& a, const Real& b);
  friend Real operator/(const Real& a, const Real& b);

 private:
  struct Source;
  template <class Operation>
  static Real combine(const Real& a, const Real& b, Operation operation);

  Rational exact_;
  std::shared_ptr<Source> source_;
};

}  // namespace rmtcert
