// Vectorised passes over a list of doubles, for the sums df_k of the powers of t = lambda / (lambda + kappa).
#pragma once

#include <array>
#include <span>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail {

inline constexpr double share_sums_range = 0x1p300;

struct ShareEstimates {
  double df1;
  double spread;  ///< df1 - df2
};

[[nodiscard]] ShareEstimates estimate_share_sums(std::span<const double> eigenvalues, double kappa);

enum class Instructions { best, portable };

/// Proves:  the balls hold df1 and df2, to about 84 bits, and df3, to about 42.
/// Needs:   every eigenvalue in [0, R] and kappa in [1 / R, R] for R = share_sums_range; a FloatingPointGuard.
/// Theorem: the error analysis in docs/proofs/kappa.md.
[[nodiscard]] std::array<Ball, 3> enclose_share_sums(std::span<const double> eigenvalues, double kappa, int bits,
                                                     Instructions instructions = Instructions::best);

}  // namespace rmtcert::detail
