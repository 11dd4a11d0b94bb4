// Bounds on a law's transform and density that a ball cannot give: strict signs, half-lines, and bounds that hold as
// the law's parameters move. See docs/proofs/verdicts.md.
#pragma once

#include <optional>

#include "laws/problems.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {

/// A LawModel that can take its numbers as balls.
class MovableLaw {
 public:
  virtual ~MovableLaw() = default;

  /// Holds G(z) for every law of the family whose numbers are this one's, each times some point of `factor`. That ball
  /// holds 1, and Im z > 0 or z is real and nonzero. Empty if it is not tried.
  [[nodiscard]] virtual std::optional<ComplexBall> enclose_nearby(const ComplexBall& z, const Ball& factor) const = 0;
};

enum class TransformFields { stieltjes, density, logpdf };

/// The height counts among the numbers of the model.
[[nodiscard]] BoundsOver transform_bounds(const ModelPointer& model, const Rational& imag, TransformFields fields);

}  // namespace rmtcert::detail
