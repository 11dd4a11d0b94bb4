// Where and how double-precision codes get a spectral law wrong. Nothing here is part of a proof.
#pragma once

#include "laws/problems.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {

/// Points in each bulk and gap, on both sides of each edge, and towards a hard edge.
[[nodiscard]] std::vector<HardPoint> hard_points(const LawModel& model);

/// The edges, unless they are undecided or too many to draw.
[[nodiscard]] std::vector<Landmark> edge_landmarks(const LawModel& model);

/// For the fields (re, im) of G, or for the density alone.
[[nodiscard]] std::vector<Mistake> transform_mistakes(const ModelPointer& model, const Rational& imag, bool is_density);
[[nodiscard]] std::vector<Mistake> cdf_mistakes(const ModelPointer& model);
[[nodiscard]] std::vector<Mistake> moment_mistakes(const ModelPointer& model);

}  // namespace rmtcert::detail
