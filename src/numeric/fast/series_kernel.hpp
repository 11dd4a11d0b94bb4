// The inner loops of series.hpp. They are sums and products of balls, and need no bound of their own.
#pragma once

#include "numeric/fast/value.hpp"

namespace rmtcert::detail::fast {

/// The most lanes that these loops are run with.
inline constexpr std::size_t series_lanes = 4;

/// Two polynomials. Each part of b is a list of its own, with series_lanes zeros before it and after it.
struct Factors {
  const FastValue* a;
  std::size_t a_size;
  const double* b_high;
  const double* b_low;
  const double* b_radius;
  std::size_t b_size;
};

/// Entries for `add_power_sums`. Spare ones have a weight of 0.
struct PowerBlock {
  static constexpr std::size_t most = 64;  // enough to hide the sum over the lanes, and few enough for the stack
  std::size_t size;
  FastValue weights[most];
  FastValue values[most];
};

/// The same set or a larger one, in a form that keeps later products clear of subnormals, on which processors are slow.
template <class V>
RMTCERT_INLINE FastBall<V> without_tiny(const FastBall<V>& x) {
  const FastBall<V> ball = normalized(x);
  return select(abs(ball.high) < 0x1p-450, FastBall<V>(0.0, 0.0, magnitude(rough(ball))), ball);
}

/// Consecutive coefficients of b, from this place in its padded lists.
template <class V>
RMTCERT_INLINE FastBall<V> load_second_factor(const Factors& factors, std::size_t at) {
  if constexpr (width<V> == 1) {
    return FastBall<V>(factors.b_high[at], factors.b_low[at], factors.b_radius[at]);
  } else {
    return FastBall<V>(V::load(factors.b_high + at), V::load(factors.b_low + at), V::load(factors.b_radius + at));
  }
}

/// Writes `count` coefficients of the product, from that of t^first on. Each lane has one.
template <class V>
void convolve(const Factors& factors, std::size_t first, std::size_t count, FastValue* product) {
  for_rows<V>(count, width<V>, [&](const Rows<V>& rows) {
    const std::size_t power = first + rows.first;
    const std::size_t end = power + width<V> < factors.a_size ? power + width<V> : factors.a_size;
    FastBall<V> sum(0.0);
    for (std::size_t j = power < factors.b_size ? 0 : power - factors.b_size + 1; j < end; ++j) {
      sum = sum + broadcast<V>(factors.a[j]) * load_second_factor<V>(factors, series_lanes + power - j);
    }
    rows.store(product, 1, V(0.0) == 0.0, without_tiny(sum));
  });
}

/// Adds the block's weight (step value)^j to sums[j].
template <class V>
void add_power_sums(const PowerBlock& block, double step, FastValue* sums, std::size_t length) {
  constexpr std::size_t tidy_period = 8;  // powers; in so few, the low part stays small and few terms underflow
  const std::size_t groups = (block.size + width<V> - 1) / width<V>;
  FastBall<V> terms[PowerBlock::most / width<V>], ratios[PowerBlock::most / width<V>];
  for (std::size_t k = 0; k < groups; ++k) {
    const Rows<V> rows{k * width<V>, width<V>};
    terms[k] = rows.load(block.weights);
    ratios[k] = rows.load(block.values) * FastBall<V>(step);
  }
  for (std::size_t j = 0; j < length; ++j) {
    FastBall<V> sum(0.0);
    for (std::size_t k = 0; k < groups; ++k) {
      sum = sum + terms[k];
      terms[k] = (j % tidy_period == tidy_period - 1 ? without_tiny(terms[k]) : terms[k]) * ratios[k];
    }
    Rows<V>{j, 1}.store(sums, 1, V(0.0) == 0.0, normalized(broadcast<V>(sums[j]) + sum_of_lanes<V>(sum)));
  }
}

extern template void convolve<Avx2Lanes>(const Factors&, std::size_t, std::size_t, FastValue*);
extern template void add_power_sums<Avx2Lanes>(const PowerBlock&, double, FastValue*, std::size_t);

}  // namespace rmtcert::detail::fast
