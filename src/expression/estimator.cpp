#include "expression/estimator.hpp"

#include <array>
#include <cmath>
#include <functional>

#include "expression/evaluator.hpp"
#include "expression/normal.hpp"

namespace rmtcert::detail::expression {
namespace {

double power(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (exponent == 3) return base * base * base;
  if (exponent == -1) return 1 / base;
  if (exponent == -2) return 1 / (base * base);
  return exponent == 0.5 ? std::sqrt(base) : std::pow(base, exponent);
}

}  // namespace

double estimate_operation(Op op, double exponent, double u) {
  // clang-format off
  switch (op) {
    case Op::power:    return power(u, exponent);
    case Op::exp:      return std::exp(u);
    case Op::log:      return std::log(u);
    case Op::sin:      return std::sin(u);
    case Op::cos:      return std::cos(u);
    case Op::tanh:     return std::tanh(u);
    case Op::erf:      return std::erf(u);
    case Op::sigmoid:  return 1 / (1 + std::exp(-u));
    case Op::softplus: return std::max(u, 0.0) + std::log1p(std::exp(-std::abs(u)));
    case Op::cosh:     return std::cosh(u);
    case Op::sinh:     return std::sinh(u);
    case Op::atan:     return std::atan(u);
    case Op::asinh:    return std::asinh(u);
    case Op::erfc:     return std::erfc(u);
    case Op::hazard:   return hazard(u);
    case Op::lognormcdf: return lognormcdf(u);
    case Op::sign:     return static_cast<int>(u > 0) - static_cast<int>(u < 0);
    default:           return exponent;
  }
  // clang-format on
}

Estimator::Estimator(const Expression& expression, NodeId root, int bits) {
  Evaluator<Ball> evaluate(expression, bits);
  std::map<NodeId, int> slots;
  const std::function<int(NodeId)> slot_of = [&](NodeId id) {
    if (id < 0 || expression[id].op == Op::variable) return 0;
    if (const auto found = slots.find(id); found != slots.end()) return found->second;
    const Node& node = expression[id];
    const Step step = node.is_constant ? Step{Op::constant, 0, 0, 0, evaluate(id, Ball()).approximate()}
                                       : Step{node.op, slot_of(node.first), slot_of(node.second), slot_of(node.third),
                                              node.number.to_double()};
    steps_.push_back(step);
    return slots[id] = static_cast<int>(steps_.size());
  };
  slot_of(root);
}

double Estimator::operator()(double x) const {
  constexpr std::size_t few = 64;
  if (steps_.size() >= few) return run(std::vector<double>(steps_.size() + 1, x).data());
  std::array<double, few> slots;  // each is written before it is read
  slots[0] = x;
  return run(slots.data());
}

double Estimator::run(double* slots) const {
  double* result = slots;
  for (const Step& step : steps_) {
    const double u = slots[step.first];
    ++result;
    *result = step.op == Op::add        ? u + slots[step.second]
              : step.op == Op::multiply ? u * slots[step.second]
              : step.op == Op::select   ? slots[u <= 0 ? step.third : step.second]
                                        : estimate_operation(step.op, step.number, u);
  }
  return *result;
}

}  // namespace rmtcert::detail::expression
