// An expression of one variable in double arithmetic, for simulations. Nothing here is proved.
#pragma once

#include <vector>

#include "expression/expression.hpp"

namespace rmtcert::detail::expression {

/// One of the operations from `power` to `sign`. For a constant, the result is `exponent`.
[[nodiscard]] double estimate_operation(Op op, double exponent, double u);

class Estimator {
 public:
  Estimator() = default;
  /// Constant parts are evaluated once, with `bits` of precision.
  Estimator(const Expression& expression, NodeId root, int bits);

  [[nodiscard]] double operator()(double x) const;

 private:
  /// Slot 0 holds x, and step i writes slot i + 1.
  struct Step {
    Op op;
    int first, second, third;
    double number;
  };

  double run(double* slots) const;

  std::vector<Step> steps_;
};

}  // namespace rmtcert::detail::expression
