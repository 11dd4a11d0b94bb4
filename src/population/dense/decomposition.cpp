#include "population/dense/decomposition.hpp"

#include <algorithm>
#include <numeric>

namespace rmtcert::detail {

NearVector NearVector::of(std::vector<Ball> balls) {
  std::vector<Ball> radii;
  for (Ball& ball : balls) {
    radii.push_back(ball.is_finite() ? ball.radius() : ball);
    ball = ball.is_finite() ? ball.midpoint() : Ball();
  }
  return {std::move(balls), norm_bound(radii)};
}

Clusters::Clusters(const std::vector<Ball>& values, const Ball& distance) : of(values.size()) {
  constexpr int separation_bits = 20;  // Newton's step then gains as many
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](auto i, auto j) { return is_less(values[i], values[j]) == Truth::yes; });
  const Ball separation = ldexp(distance, separation_bits);
  for (const std::size_t index : order) {
    if (members.empty() || is_less(separation, values[index] - values[members.back().back()]) == Truth::yes) {
      members.emplace_back();
    }
    members.back().push_back(index);
    of[index] = members.size() - 1;
  }
}

void Decomposition::certify(const Ball& alpha, const Ball& residual) {
  skew = magnitude_bound(alpha);
  const bool is_basis = is_less(ldexp(skew, 4), 1) == Truth::yes;
  distance = is_basis ? magnitude_bound(residual / sqrt(1 - skew)) : Ball::indeterminate();
}

NearVector Decomposition::coordinates(std::vector<Ball> vector) const {
  // Q v = (I + G)^(-1/2) V v, where G = V V^T - I. The binomial series has coefficients below 1, so with
  // alpha < 1/16 its terms from the k-th on sum to less than 2 alpha^k |V v|. Also |V| < 2 and |Q| = 1.
  const NearVector given = NearVector::of(std::move(vector));
  NearVector power = basis->times(given.entries, Basis::Side::plain);  // G^k V v
  std::vector<Ball> sum = power.entries;
  Ball error = given.error + power.error;
  Ball tail = 2 * skew * (norm_bound(power.entries) + power.error);
  const Ball negligible = ldexp(norm_bound(power.entries), 10 - bits);

  Rational coefficient = 1;
  for (long k = 1; distance.is_finite() && is_less(negligible, tail) == Truth::yes && k < bits; ++k) {
    const NearVector back = basis->times(power.entries, Basis::Side::transposed);
    NearVector forth = basis->times(back.entries, Basis::Side::plain);
    for (std::size_t i = 0; i < sum.size(); ++i) forth.entries[i] -= power.entries[i];
    const Ball inherited = skew * power.error + 2 * back.error + forth.error;
    power = NearVector::of(std::move(forth.entries));
    power.error += inherited;

    coefficient *= Rational(1 - 2 * k, 2 * k);
    const Ball factor(coefficient, bits);
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * power.entries[i];
    error += power.error;
    tail *= skew;
  }
  NearVector result = NearVector::of(std::move(sum));
  result.error = distance.is_finite() ? magnitude_bound(result.error + error + tail) : distance;
  return result;
}

}  // namespace rmtcert::detail
