// The commonest functions at a binary64 point, enclosed without Arb and without trusting the C library. The
// enclosures have about 46 bits. Their error bounds are proved in docs/proofs/solve.md.
#pragma once

#include <optional>

#include "systems/arithmetic/interval.hpp"

namespace rmtcert::detail::systems {

/// `enclose_quickly` takes this function at most points.
[[nodiscard]] bool is_quick(const Function& function);
/// None for another function, and at points that are left to Arb.
[[nodiscard]] std::optional<Interval> enclose_quickly(const Function& function, double x);

}  // namespace rmtcert::detail::systems
