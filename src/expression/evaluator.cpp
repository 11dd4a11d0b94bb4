#include "expression/evaluator.hpp"

namespace rmtcert::detail::expression {

template <class T>
Evaluator<T>::Evaluator(const Expression& expression, int bits)
    : expression_(expression), bits_(bits), values_(expression.size()), computed_in_(expression.size(), 0) {}

template <class T>
T Evaluator<T>::operator()(NodeId id, std::span<const T> variables, const Branches& branches) {
  variables_ = variables;
  branches_ = &branches;
  ++call_;
  return value(id);
}

template <class T>
const T& Evaluator<T>::value(NodeId id) {
  const Node& node = expression_[id];
  if (node.op == Op::variable) return variables_[static_cast<std::size_t>(node.variable)];
  const bool is_kept =
      computed_in_[id] == call_ || (node.is_constant && computed_in_[id] > 0 && values_[id].is_finite());
  if (!is_kept) {
    values_[id] = compute(node);
    computed_in_[id] = call_;
  }
  return values_[id];
}

template <class T>
T Evaluator<T>::compute(const Node& node) {
  if (node.op == Op::constant) return T(Ball(node.number, bits_));
  if (node.op == Op::pi) return T(Ball::pi(bits_));
  if (node.is_kink()) return compute_kink(node);

  // A bounded function of an unbounded operand must not hide the pole.
  const T& first = value(node.first);
  if (!first.is_finite() || (node.second >= 0 && !value(node.second).is_finite())) return T::indeterminate();
  if (node.op == Op::add) return first + value(node.second);
  if (node.op == Op::multiply) return first * value(node.second);
  if constexpr (std::is_same_v<T, Ball>) {
    const bool is_root = node.op == Op::power && !node.number.is_integer() && node.number.sign() > 0;
    if (is_root && expression_[node.first].is_nonnegative && !first.is_positive()) {
      return power_of_nonnegative(first, node.number);
    }
  }
  return enclose_operation(node.op, node.number, first);
}

template <class T>
T Evaluator<T>::compute_kink(const Node& node) {
  if (const auto known = branches_->find(node.first); known != branches_->end()) {
    const Sign sign = known->second;
    if (node.op == Op::select) return value(sign == Sign::positive ? node.second : node.third);
    return T(Ball(sign == Sign::positive ? 1 : sign == Sign::negative ? -1 : 0, bits_));
  }
  if constexpr (std::is_same_v<T, Ball>) {
    const Ball& condition = value(node.first);
    if (node.op == Op::sign || !condition.is_finite()) return enclose_operation(Op::sign, 0, condition);
    if (condition.is_nonzero()) return value(condition.is_positive() ? node.second : node.third);
    Ball either = hull(value(node.second), value(node.third));
    if (node.is_nonnegative && either.is_finite()) arb_nonnegative_part(either.get(), either.get());
    return either;
  }
  return T::indeterminate();
}

template class Evaluator<Ball>;
template class Evaluator<ComplexBall>;

}  // namespace rmtcert::detail::expression
