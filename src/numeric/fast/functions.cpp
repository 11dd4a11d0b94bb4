#include "numeric/fast/functions.hpp"

#include <vector>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail::fast {
namespace {

std::vector<FastValue> tabulate(void (*function)(arb_ptr, arb_srcptr, slong)) {
  std::vector<FastValue> table;
  for (int k = 0; k <= Constants::nodes; ++k) {
    table.push_back(
        FastValue::of(Ball::from_double(static_cast<double>(k) / Constants::nodes, fast_value_bits).map(function)));
  }
  return table;
}

}  // namespace

const Constants& constants() {
  static const Constants known{FastValue::of(Ball::pi(fast_value_bits)), FastValue::of(1 / Ball::pi(fast_value_bits)),
                               FastValue::of(Ball(2, fast_value_bits).map(arb_log)), FastValue::of(Rational(1, 3))};
  return known;
}

const FastValue* log_table() {
  static const std::vector<FastValue> table = tabulate(arb_log1p);
  return table.data();
}

const FastValue* atan_table() {
  static const std::vector<FastValue> table = tabulate(arb_atan);
  return table.data();
}

}  // namespace rmtcert::detail::fast
