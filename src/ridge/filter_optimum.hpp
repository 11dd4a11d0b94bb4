// The optimal ridge in the fast arithmetic.
#pragma once

#include <span>

#include "ridge/filter_batch.hpp"

namespace rmtcert::detail {

struct FastCurve {
  const fast::InputNumbers& inputs;
  const fast::FeatureNumbers* features;  ///< null if the fit is on the inputs
  fast::Instructions instructions;
};

/// Proves:  where it writes gamma, kappa and the error for an exact n, they are those of the only global minimiser.
///          Ball arithmetic would add no note to them, unless gamma is `noted_zero`.
/// Theorem: the branch and bound of docs/proofs/ridge.md, and interval Newton in the one stretch that it leaves.
void enclose_optima(const FastCurve& curve, bool allows_negative, std::span<const FastValue> samples,
                    std::span<FastValue> fields);

}  // namespace rmtcert::detail
