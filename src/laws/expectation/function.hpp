// The function that is integrated against a law.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "expression/evaluator.hpp"
#include "numeric/polynomial.hpp"

namespace rmtcert::detail::expectation {

using expression::Branches;

/// Immutable.
struct Function {
  /// |f(x)| <= factor |x|^-exponent on one side of 0, for 0 < |x| <= 2^-near_zero_bits.
  struct BoundAtZero {
    Rational factor;
    Rational exponent;
  };
  static constexpr int near_zero_bits = 64;

  /// Throws InputError if the text is malformed.
  explicit Function(std::string_view source);

  [[nodiscard]] std::optional<BoundAtZero> bound_at_zero(int side) const;
  /// Throws InputError: "`function` TEXT " and the cause.
  [[noreturn]] void refuse(const std::string& cause) const;

  std::string text;
  expression::Expression nodes;
  expression::NodeId root = 0;
  expression::NodeId slope = 0;
  /// The nodes whose signs decide its kinks, operands first.
  std::vector<expression::NodeId> conditions;
  /// The function, if it is a polynomial with rational coefficients.
  std::optional<Polynomial> polynomial;
};

/// A function at one precision. Each thread needs its own.
class FunctionValues {
 public:
  FunctionValues(const Function& function, int bits);

  [[nodiscard]] const Function& function() const { return function_; }
  [[nodiscard]] int bits() const { return bits_; }
  [[nodiscard]] Ball operator()(const Ball& x, const Branches& branches = {}) {
    return real_(function_.root, x, branches);
  }
  /// The formula of these branches, or its derivative. Neither is finite unless it is analytic on the ball.
  [[nodiscard]] ComplexBall operator()(const ComplexBall& z, const Branches& branches) {
    return complex_(function_.root, z, branches);
  }
  [[nodiscard]] ComplexBall slope(const ComplexBall& z, const Branches& branches) {
    return complex_(function_.slope, z, branches);
  }
  /// The branch of every kink, if each is the same on the whole ball.
  [[nodiscard]] std::optional<Branches> branches_on(const Ball& x);

 private:
  const Function& function_;
  int bits_;
  expression::Evaluator<Ball> real_;
  expression::Evaluator<ComplexBall> complex_;
};

}  // namespace rmtcert::detail::expectation
