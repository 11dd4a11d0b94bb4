#include "network/normal_tail.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "activation/standardised.hpp"
#include "numeric/memo.hpp"

#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail::network {
namespace {

/// Each node costs a call of Arb's, and closer ones shorten the series but little.
constexpr double tail_nodes_per_unit = 4;
/// From the eighth term on, the rest of the series is bounded. The last is beyond any need within the reach.
constexpr int least_tail_terms = 8;
constexpr int most_tail_terms = 48;

const NormalTail<FastValue>& tail_at_node(double node) {
  static const Memo<NormalTail<FastValue>, double> known;
  return known.get(node, [&] {
    const auto [density, beyond] = normal_tail(Ball::from_double(node, fast_value_bits));
    return NormalTail<FastValue>{FastValue::of(density), FastValue::of(beyond)};
  });
}

}  // namespace

NormalTail<Ball> normal_tail(const Ball& x) {
  return {activation::normal_density(x), ldexp((x / sqrt(Ball(2, x.bits()))).map(arb_hypgeom_erfc), -1)};
}

NormalTail<fast::FastBall<double>> normal_tail(const fast::FastBall<double>& x) {
  using Fine = fast::FastBall<double>;
  static const auto reciprocals = [] {
    std::array<Fine, most_tail_terms + 2> table{};
    for (long k = 1; k < std::ssize(table); ++k) table.at(k) = FastValue::of(Rational(1, k)).ball();
    return table;
  }();
  const double node =
      x.high > 0 ? std::round(std::min<double>(x.high, fast_tail_reach) * tail_nodes_per_unit) / tail_nodes_per_unit
                 : 0;
  const Fine step = normalized(x - Fine(node));
  const Fine p = -(Fine(node) * step), q = -(step * step);

  // With c_0 = 1 and k c_k = p c_(k-1) + q c_(k-2), the density is that at the node times the sum of the c_k.
  Fine before(0.0), term(1.0), sum(1.0), integral(1.0);
  double rest = 1;
  for (int k = 1; k <= least_tail_terms || (k <= most_tail_terms && rest > 0x1p-108); ++k) {
    before = std::exchange(term, (p * term + q * before) * reciprocals.at(k));
    sum = sum + term;
    integral = integral + term * reciprocals.at(k + 1);
    rest = std::abs(term.high) + std::abs(before.high);
  }
  const bool halves = magnitude(rough(p)) + magnitude(rough(q)) < least_tail_terms / 2.0;
  const Fine remainder =
      only_if(halves, Fine(0, 0, fast::bound(2 * (magnitude(rough(term)) + magnitude(rough(before))))));
  const auto& [density, beyond] = tail_at_node(node);
  return {density.ball() * (sum + remainder), beyond.ball() - density.ball() * step * (integral + remainder)};
}

}  // namespace rmtcert::detail::network
