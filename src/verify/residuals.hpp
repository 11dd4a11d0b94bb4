// Where a small residual misleads.
#pragma once

#include "study/tally.hpp"
#include "verify/plan.hpp"

namespace rmtcert::verify {

/// A double result misleads when its residual is proved below the first bound, and it has fewer digits than the second.
inline constexpr double small_residual = 1e-12;
inline constexpr double few_digits = 6;

[[nodiscard]] inline bool has_small_residual(const Trial& trial) {
  const std::optional<Ball>& residual = trial.result->residual;
  return trial.method().is_main() && residual &&
         is_less(*residual, Ball::from_double(small_residual, Ball::default_bits)) == Truth::yes;
}

[[nodiscard]] inline bool is_misleading(const Trial& trial) {
  return has_small_residual(trial) && trial.result->digits < few_digits;
}

}  // namespace rmtcert::verify
