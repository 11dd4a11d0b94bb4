// The standard normal density at a point, and the probability beyond it, in both arithmetics.
#pragma once

#include "numeric/fast/value.hpp"
#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail::network {

template <class Number>
struct NormalTail {
  Number density;
  Number beyond;
};

[[nodiscard]] NormalTail<Ball> normal_tail(const Ball& x);

/// Beyond this, the tail nears the least radius of a fast ball.
inline constexpr int fast_tail_reach = 20;
/// Theorem: the normal tail (docs/proofs/networks.md). It claims nothing far outside [0, fast_tail_reach].
[[nodiscard]] NormalTail<fast::FastBall<double>> normal_tail(const fast::FastBall<double>& x);

}  // namespace rmtcert::detail::network
