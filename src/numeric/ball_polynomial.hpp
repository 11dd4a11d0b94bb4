// Polynomials with complex ball coefficients, with the interface of Polynomial.
#pragma once

#include <optional>
#include <vector>

#include "rmtcert/numeric/complex_ball.hpp"

#include RMTCERT_ARB(acb_poly.h)

namespace rmtcert::detail {

class BallPolynomial {
 public:
  BallPolynomial() noexcept { acb_poly_init(&value_); }
  explicit BallPolynomial(const std::vector<ComplexBall>& coefficients);
  BallPolynomial(const ComplexBall& constant) : BallPolynomial(std::vector{constant}) {}
  BallPolynomial(const Ball& constant) : BallPolynomial(ComplexBall(constant)) {}
  BallPolynomial(int constant) : BallPolynomial(Ball(constant)) {}
  [[nodiscard]] static BallPolynomial variable() { return BallPolynomial(std::vector<ComplexBall>{0, 1}); }

  BallPolynomial(const BallPolynomial& other) : BallPolynomial() {
    acb_poly_set(&value_, &other.value_);
    bits_ = other.bits_;
  }
  BallPolynomial& operator=(BallPolynomial other) noexcept {
    acb_poly_swap(&value_, &other.value_);
    bits_ = other.bits_;
    return *this;
  }
  ~BallPolynomial() { acb_poly_clear(&value_); }

  /// That of the last coefficient that is not exactly zero.
  [[nodiscard]] long degree() const { return acb_poly_degree(&value_); }
  [[nodiscard]] ComplexBall coefficient(long power) const;
  [[nodiscard]] BallPolynomial derivative() const;
  [[nodiscard]] BallPolynomial power_series(long exponent, long length) const;
  [[nodiscard]] BallPolynomial over_series(const BallPolynomial& divisor, long length) const;

  /// Approximations to all the roots; none if the leading coefficient may be zero.
  [[nodiscard]] std::vector<ComplexBall> estimate_roots() const;
  /// For real coefficients: every real root, each alone in its ball, if all roots are proved simple.
  [[nodiscard]] std::optional<std::vector<Ball>> real_roots() const;
  /// A small r > `least` such that no choice of the coefficients has a root of modulus r (Pellet's test).
  [[nodiscard]] std::optional<Ball> root_free_circle(const Ball& least) const;

  friend BallPolynomial operator+(const BallPolynomial& a, const BallPolynomial& b) { return a.with(acb_poly_add, b); }
  friend BallPolynomial operator-(const BallPolynomial& a, const BallPolynomial& b) { return a.with(acb_poly_sub, b); }
  friend BallPolynomial operator-(const BallPolynomial& a) { return BallPolynomial() - a; }
  friend BallPolynomial operator*(const BallPolynomial& a, const BallPolynomial& b) { return a.with(acb_poly_mul, b); }

 private:
  template <class Function>
  [[nodiscard]] BallPolynomial with(Function function, const BallPolynomial& other) const {
    BallPolynomial result;
    result.bits_ = std::max(bits_, other.bits_);
    function(&result.value_, &value_, &other.value_, result.bits_);
    return result;
  }
  [[nodiscard]] std::vector<ComplexBall> starting_points() const;

  acb_poly_struct value_;
  int bits_ = 2;
};

}  // namespace rmtcert::detail
