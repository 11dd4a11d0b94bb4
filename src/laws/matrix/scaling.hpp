// The natural size of each node of a block. It only conditions the numerical work, and no proof rests on it.
#pragma once

#include <algorithm>

#include "laws/matrix/arithmetic.hpp"

namespace rmtcert::detail::matrix {

/// Whole logarithms of sizes s_p such that |g_pq| is at most about s_p s_q, and is that large somewhere in each row.
/// This is Ruiz's scaling. Unlike the diagonal of g, it has a value at a node whose own entry is zero.
template <class C>
[[nodiscard]] std::vector<double> node_scales(const Square<C>& g) {
  constexpr int rounds = 12;  // each halves the error
  std::vector<double> sizes(g.entries.size());
  std::ranges::transform(g.entries, sizes.begin(), [](const C& x) { return log_size(x); });
  std::vector<double> scales(g.size);
  for (int round = 0; round < rounds; ++round) {
    const std::vector<double> last = scales;
    for (std::size_t p = 0; p < g.size; ++p) {
      double largest = -HUGE_VAL;
      for (std::size_t q = 0; q < g.size; ++q) largest = std::max(largest, sizes[p * g.size + q] - last[q]);
      if (std::isfinite(largest)) scales[p] = (last[p] + largest) / 2;
    }
  }
  for (double& scale : scales) scale = std::round(scale);
  return scales;
}

}  // namespace rmtcert::detail::matrix
