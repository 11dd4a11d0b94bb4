// Enclosures of an expression over real and complex balls.
#pragma once

#include <span>
#include <vector>

#include "expression/operations.hpp"

namespace rmtcert::detail::expression {

/// It keeps the values of nodes between calls, so each thread needs its own.
///
/// With T = Ball, a finite result holds the node's value at every point of the ball where `branches` are true.
/// With T = ComplexBall, a finite result proves that the formula which `branches` select is analytic on the ball,
/// and holds its values: a kink that they leave open, a pole or a branch cut gives a result that is not finite.
template <class T>
class Evaluator {
 public:
  Evaluator(const Expression& expression, int bits);

  [[nodiscard]] T operator()(NodeId id, std::span<const T> variables, const Branches& branches = {});
  [[nodiscard]] T operator()(NodeId id, const T& x, const Branches& branches = {}) {
    return (*this)(id, std::span(&x, 1), branches);
  }

 private:
  const T& value(NodeId id);
  T compute(const Node& node);
  T compute_kink(const Node& node);

  const Expression& expression_;
  int bits_;
  std::span<const T> variables_;
  const Branches* branches_ = nullptr;
  std::vector<T> values_;
  std::vector<long> computed_in_;  ///< the call that last set each value
  long call_ = 0;
};

extern template class Evaluator<Ball>;
extern template class Evaluator<ComplexBall>;

}  // namespace rmtcert::detail::expression
