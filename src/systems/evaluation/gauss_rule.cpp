#include "systems/evaluation/gauss_rule.hpp"

#include <bit>

#include "numeric/memo.hpp"
#include "numeric/supervision.hpp"

#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail::systems {

long usual_degree(long points) {
  const auto power = static_cast<long>(std::bit_ceil(static_cast<unsigned long>(std::max(points, 2L))));
  return power >= 4 && points <= power / 4 * 3 ? power / 4 * 3 : power;
}

template <class T>
const GaussRule<T>& gauss_rule(long points, int bits) {
  static const Memo<GaussRule<T>, std::pair<long, int>> rules;
  const int whole_words = (bits + 63) / 64 * 64;
  return rules.get({points, whole_words}, [&] {
    GaussRule<T> rule;
    const auto convert = [](const Ball& x) {
      if constexpr (std::is_same_v<T, Ball>)
        return x;
      else
        return Interval::of(x);
    };
    for (long k = 0; 2 * k < points; ++k) {
      check_interrupt();
      Ball node = Ball::zero(whole_words);
      Ball weight = Ball::zero(whole_words);
      arb_hypgeom_legendre_p_ui_root(node.get(), weight.get(), points, k, whole_words);
      for (int copy = 0; copy < (2 * k + 1 == points ? 1 : 2); ++copy) {
        rule.nodes.push_back(convert(copy == 0 ? node : -node));
        rule.weights.push_back(convert(weight));
      }
    }
    return rule;
  });
}

template const GaussRule<Ball>& gauss_rule(long, int);
template const GaussRule<Interval>& gauss_rule(long, int);

}  // namespace rmtcert::detail::systems
