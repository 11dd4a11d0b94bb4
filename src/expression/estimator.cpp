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
  return exponent == 0.5 ? std::sqrt(base) : std::pow(base, exponent);
}

}  // namespace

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
    // clang-format off
    switch (step.op) {
      case Op::add:      *result = u + slots[step.second]; break;
      case Op::multiply: *result = u * slots[step.second]; break;
      case Op::power:    *result = power(u, step.number); break;
      case Op::exp:      *result = std::exp(u); break;
      case Op::log:      *result = std::log(u); break;
      case Op::sin:      *result = std::sin(u); break;
      case Op::cos:      *result = std::cos(u); break;
      case Op::tanh:     *result = std::tanh(u); break;
      case Op::erf:      *result = std::erf(u); break;
      case Op::sigmoid:  *result = 1 / (1 + std::exp(-u)); break;
      case Op::softplus: *result = std::max(u, 0.0) + std::log1p(std::exp(-std::abs(u))); break;
      case Op::cosh:     *result = std::cosh(u); break;
      case Op::sinh:     *result = std::sinh(u); break;
      case Op::atan:     *result = std::atan(u); break;
      case Op::asinh:    *result = std::asinh(u); break;
      case Op::erfc:     *result = std::erfc(u); break;
      case Op::hazard:   *result = hazard(u); break;
      case Op::lognormcdf: *result = lognormcdf(u); break;
      case Op::sign:     *result = static_cast<int>(u > 0) - static_cast<int>(u < 0); break;
      case Op::select:   *result = slots[u <= 0 ? step.third : step.second]; break;
      default:           *result = step.number; break;
    }
    // clang-format on
  }
  return *result;
}

}  // namespace rmtcert::detail::expression
