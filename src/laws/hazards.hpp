// Where double-precision codes get a spectral law wrong, and what a plot marks. Nothing here is part of a proof.
#pragma once

#include "laws/problems.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {

/// Points in each bulk and gap, on both sides of each edge, and towards a hard edge.
[[nodiscard]] std::vector<HardPoint> hard_points(const LawModel& model);

/// The edges, unless they are undecided or too many to draw.
[[nodiscard]] std::vector<Landmark> edge_landmarks(const LawModel& model);

}  // namespace rmtcert::detail
