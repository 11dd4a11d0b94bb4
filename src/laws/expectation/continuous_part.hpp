// The continuous part of a law, as an integral against it needs it: where it lies, its masses and its transform.
#pragma once

#include <vector>

#include "laws/law_model.hpp"

namespace rmtcert::detail::expectation {

/// Everything here leaves the atoms out. Each thread needs its own.
class ContinuousPart {
 public:
  /// The support must have a bulk.
  ContinuousPart(const LawModel& model, const Support& support, int bits);

  /// Bounds on the whole of it.
  [[nodiscard]] const Rational& least() const { return bulks_.front().outer.first; }
  [[nodiscard]] const Rational& greatest() const { return bulks_.back().outer.second; }
  /// False only if the open interval has no mass. `surely_meets` is true only if it has some.
  [[nodiscard]] bool may_meet(const Rational& lower, const Rational& upper) const;
  [[nodiscard]] bool surely_meets(const Rational& lower, const Rational& upper) const;
  /// False only if x is outside the bulks and is none of their edges.
  [[nodiscard]] bool may_hold(const Rational& x) const;
  /// A point of the first bulk that ends after x, or else of the last, as near to x as the bounds allow.
  [[nodiscard]] Rational point_near(const Rational& x) const;

  [[nodiscard]] Ball mass(const Rational& lower, const Rational& upper, int bits) const;
  /// A bound on the mass within x of 0, on one side, for every x up to `reach`.
  [[nodiscard]] std::optional<MassGrowth> mass_growth(const Rational& reach) const;
  [[nodiscard]] bool has_hard_edge_at_zero() const { return least().is_zero() && model_.singularity_at(0); }
  /// An upper bound on |G(z)| times the distance from z to the bulks, on the whole ball. It is at most 1.
  [[nodiscard]] Ball pull(const ComplexBall& z) const;
  /// G on a ball, which is not finite unless the ball avoids the bulks. Only a narrow ball above the axis gets more
  /// than the bound `pull` over the distance.
  [[nodiscard]] ComplexBall transform(const ComplexBall& z) const;

 private:
  using Ends = std::pair<Rational, Rational>;
  struct BulkBounds {
    Ends outer;
    Ends inner;
  };

  [[nodiscard]] std::vector<BulkBounds>::const_iterator first_ending_after(const Rational& x) const;
  [[nodiscard]] Ball distance(const ComplexBall& z) const;
  [[nodiscard]] Ball distribution(const Rational& x, int bits) const;

  const LawModel& model_;
  const Support& support_;
  int bits_;
  std::vector<BulkBounds> bulks_;
  std::optional<MassGrowth> growth_;
};

}  // namespace rmtcert::detail::expectation
