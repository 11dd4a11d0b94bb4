// Enclosures of an expression over real and complex balls.
#pragma once

#include <vector>

#include "activation/expression.hpp"
#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail::activation {

/// One of the operations from `power` to `sign`. Not finite unless it is defined on the whole ball.
[[nodiscard]] Ball enclose_operation(Op op, const Rational& exponent, const Ball& argument);

/// The interval as a ball.
[[nodiscard]] Ball enclose_interval(const Rational& lower, const Rational& upper, int bits);

/// It keeps the values of nodes between calls, so each thread needs its own.
///
/// With T = Ball, a finite result holds the node's value at every point of the ball where `branches` are true.
/// With T = ComplexBall, a finite result proves that the formula which `branches` select is analytic on the ball,
/// and holds its values: a kink that they leave open, a pole or a branch cut gives a result that is not finite.
template <class T>
class Evaluator {
 public:
  Evaluator(const Expression& expression, int bits);

  [[nodiscard]] T operator()(NodeId id, const T& x, const Branches& branches = {});

 private:
  const T& value(NodeId id);
  T compute(const Node& node);
  T compute_kink(const Node& node);

  const Expression& expression_;
  int bits_;
  const T* x_ = nullptr;
  const Branches* branches_ = nullptr;
  std::vector<T> values_;
  std::vector<long> computed_in_;  ///< the call that last set each value
  long call_ = 0;
};

extern template class Evaluator<Ball>;
extern template class Evaluator<ComplexBall>;

}  // namespace rmtcert::detail::activation
