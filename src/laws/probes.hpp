// The points at which a solver for a law is studied. Nothing here is part of a proof.
#pragma once

#include "laws/law_model.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {

/// On the real axis: in each bulk and gap, towards each edge and atom from both sides, and far out on both sides.
/// Throws UndecidedError if the support is not proved.
[[nodiscard]] std::vector<Probe> axis_probes(const LawModel& model);
/// Those, and points that come down to the axis from above.
[[nodiscard]] std::vector<Probe> plane_probes(const LawModel& model);
/// Probabilities in the middle, and towards 0 and 1.
[[nodiscard]] std::vector<Probe> probability_probes();

}  // namespace rmtcert::detail
