#include "numeric/fast/functions.hpp"

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail::fast {

const Constants& constants() {
  static const Constants known = [] {
    const Ball pi = Ball::pi(fast_value_bits);
    Constants result{FastValue::of(pi), FastValue::of(1 / pi), FastValue::of(Ball(2, fast_value_bits).map(arb_log)),
                     FastValue::of(Rational(1, 3))};
    for (int k = 0; k <= Constants::nodes; ++k) {
      const Ball node(Rational(k, Constants::nodes), fast_value_bits);
      result.log[k] = FastValue::of(node.map(arb_log1p));
      result.atan[k] = FastValue::of(node.map(arb_atan));
    }
    return result;
  }();
  return known;
}

}  // namespace rmtcert::detail::fast
