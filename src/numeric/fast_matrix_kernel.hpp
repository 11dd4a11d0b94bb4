// The loops of FastMatrix, for any lanes. Their error is bounded in docs/proofs/dense.md, under "Compensated products".
#pragma once

#include "numeric/fast/fast_ball.hpp"
#include "numeric/fast_matrix_batch.hpp"

namespace rmtcert::detail::fast {

template <class V>
RMTCERT_INLINE V load_lanes(const double* from) {
  V lanes;
  __builtin_memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

template <class V>
RMTCERT_INLINE void store_lanes(double* to, V lanes) {
  __builtin_memcpy(to, &lanes, sizeof lanes);
}

template <class V>
RMTCERT_INLINE FastBall<V> load_ball(const Planes& from, std::size_t at) {
  return FastBall<V>(load_lanes<V>(from.high + at), load_lanes<V>(from.low + at), load_lanes<V>(from.radius + at));
}

template <class V>
RMTCERT_INLINE void store_ball(const Planes& to, std::size_t at, const FastBall<V>& x) {
  store_lanes(to.high + at, x.high);
  store_lanes(to.low + at, x.low);
  store_lanes(to.radius + at, x.radius);
}

template <class V>
void run_matrix_kernel(const PackBatch& batch) {
  for (std::size_t place = 0; place < panel_lines; place += width<V>) {
    const Line* const lines = batch.lines + place;
    V squares = 0.0, squared_radii = 0.0;
    for (std::size_t done = 0; done < batch.count; done += chunk_terms) {
      Chunk& chunk = batch.chunks[done / chunk_terms];
      V sum = square_floor;
      for (std::size_t k = 0; k < chunk_terms; ++k) {
        const std::size_t term = batch.first + done + k;
        const auto read = [&](const double* Line::*plane) __attribute__((always_inline)) {
          if (done + k >= batch.count) return V(0.0);
          return generate<V>([&](std::size_t i) { return (lines[i].*plane)[term * lines[i].step]; });
        };
        V high = read(&Line::high);
        if (batch.has_low) {
          const Compensated<V> whole = two_sum(high, read(&Line::low));
          const V radius = read(&Line::radius);
          high = whole.high;
          store_lanes(chunk.low[k] + place, whole.low);
          squared_radii = fma(radius, radius, squared_radii);
        }
        store_lanes(chunk.high[k] + place, high);
        sum = fma(high, high, sum);
      }
      store_lanes(chunk.norm + place, sqrt(sum) * (1 + chunk_margin));
      squares = squares + sum;
    }
    store_lanes(batch.squares + place, load_lanes<V>(batch.squares + place) + squares);
    store_lanes(batch.squared_radii + place, load_lanes<V>(batch.squared_radii + place) + squared_radii);
  }
}

/// The lines of the left panel whose sums stay in registers.
template <class V>
inline constexpr std::size_t tile_rows = width<V> == panel_lines ? panel_lines : 4;

/// Adds the products of the left panel's lines from `top` with the right one's from `place`. The radius gathers the
/// sizes of rounded results.
template <class V, bool left_has_low, bool right_has_low>
void add_tile(const TileBatch& batch, std::size_t top, std::size_t place) {
  FastBall<V> totals[tile_rows<V>];  // NOLINT(modernize-avoid-c-arrays): see lanes_avx2.hpp
  for (std::size_t i = 0; i < tile_rows<V>; ++i) totals[i] = load_ball<V>(batch.sums, (top + i) * batch.stride + place);
  for (std::size_t index = 0; index < batch.chunks; ++index) {
    const Chunk &left = batch.left[index], &right = batch.right[index];
    const V room = 3.0 * load_lanes<V>(right.norm + place);
    Compensated<V> sums[tile_rows<V>];  // NOLINT(modernize-avoid-c-arrays)
#pragma GCC unroll 8
    for (std::size_t i = 0; i < tile_rows<V>; ++i) sums[i] = {room * left.norm[top + i], 0.0};
#pragma GCC unroll 2
    for (std::size_t k = 0; k < chunk_terms; ++k) {
      const V b = load_lanes<V>(right.high[k] + place);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < tile_rows<V>; ++i) {
        const V a = left.high[k][top + i];
        const V next = fma(a, b, sums[i].high);
        V rest = fma(a, b, sums[i].high - next);
        if constexpr (right_has_low) rest = fma(a, load_lanes<V>(right.low[k] + place), rest);
        if constexpr (left_has_low) rest = fma(V(left.low[k][top + i]), b, rest);
        sums[i] = {next, sums[i].low + rest};
      }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < tile_rows<V>; ++i) {
      const Compensated<V> sum = two_sum(totals[i].high, sums[i].high - room * left.norm[top + i]);
      const V rest = sums[i].low + sum.low;
      const V low = totals[i].low + rest;
      totals[i] = FastBall<V>(sum.high, low, totals[i].radius + (abs(rest) + abs(low)));
    }
  }
  for (std::size_t i = 0; i < tile_rows<V>; ++i)
    store_ball(batch.sums, (top + i) * batch.stride + place, normalized(totals[i]));
}

template <class V>
void run_matrix_kernel(const TileBatch& batch) {
  const auto add = batch.left_has_low ? (batch.right_has_low ? add_tile<V, true, true> : add_tile<V, true, false>)
                                      : (batch.right_has_low ? add_tile<V, false, true> : add_tile<V, false, false>);
  for (std::size_t place = 0; place < panel_lines; place += width<V>) {
    for (std::size_t top = 0; top < panel_lines; top += tile_rows<V>) add(batch, top, place);
  }
}

template <class V>
void run_matrix_kernel(const ScaleBatch& batch) {
  constexpr double least_shifted = 0x1p-700;  // two shifts leave it normal
  const auto is_null = [](const FastBall<V>& x) { return x.high == 0.0 && x.low == 0.0 && x.radius == 0.0; };
  const auto can_shift = [](V x) { return x == 0.0 || abs(x) > least_shifted; };
  const FastBall<V> row(batch.factor.high, batch.factor.low, batch.factor.radius);
  for (std::size_t j = 0; j < batch.count; j += width<V>) {
    const FastBall<V> entry = load_ball<V>(batch.entries, j), column = load_ball<V>(batch.columns, j);
    FastBall<V> product = entry * (row * column);
    const Mask<V> is_shifted = load_lanes<V>(batch.are_shifts + j) * batch.is_shift == 1.0 && entry.radius == 0.0 &&
                               can_shift(entry.high) && can_shift(entry.low);
    // A radius that claims nothing is NaN after this.
    product.radius =
        blend(is_shifted || is_null(entry) || is_null(row) || is_null(column), product.radius * 0.0, product.radius);
    store_ball(batch.entries, j, product);
  }
}

}  // namespace rmtcert::detail::fast
