// Tells a bad algorithm from a badly conditioned point. A row is explained if there is one moved point at which each
// of its claims is within tolerance. See docs/proofs/verdicts.md.
//
// Proves:  yes, from one such point; or from a box on which the fields are continuous, one of them passes its claim
//          between two corners (the intermediate value theorem), and the others are within tolerance throughout.
//          no, from boxes that cover the neighbourhood, on each of which the range or the bounds of some field exclude
//          its claim. A quantity that encloses no ranges, such as the optimal ridge, is not cut into smaller boxes.
//          Where its bounds are not enough, a sample of the moves stands in, and Coverage::moves_tried says so.
#pragma once

#include <span>
#include <string_view>

#include "check/neighbourhood.hpp"

namespace rmtcert::detail {

/// A finite claim for one field of the quantity.
struct FieldClaim {
  std::size_t field = 0;
  Rational value;
};

/// yes: every claim is within tolerance of these values. no: one is not, or there are no values.
[[nodiscard]] Truth are_within(std::span<const FieldClaim> claims, std::span<const Value> values,
                               const Tolerance& tolerance);

/// Whether a sample of the values along one line of moves may stand for the whole line. This is a guard, and no proof.
/// The field must miss its claim on one side at all of them, and hardly turn back. Empty values are skipped.
[[nodiscard]] bool misses_steadily(std::span<const std::span<const Value>> line, const FieldClaim& claim,
                                   const Tolerance& tolerance);

/// The bounds over the box exclude some claim, in every model whose numbers are within `factor` of this one's.
[[nodiscard]] bool bounds_exclude(Neighbourhood& around, const MoveBox& box, std::span<const FieldClaim> claims,
                                  const Tolerance& tolerance, const Rational& factor = 1);
/// The quick and usual proof of no: the ranges over the uncut boxes exclude the row.
[[nodiscard]] bool is_excluded_at_once(Neighbourhood& around, std::span<const FieldClaim> claims,
                                       const Tolerance& tolerance);
/// What the searches for one row share.
struct Coverage {
  /// The answer is unknown once they are spent, in about a second. A row on the border of the tolerance needs hundreds.
  int boxes_left = 1000;
  std::string_view moves_tried;  ///< in words, where a no excludes only some of the moves
};
[[nodiscard]] Truth is_explained_by_moving(Neighbourhood& around, std::span<const FieldClaim> claims,
                                           const Tolerance& tolerance, Coverage& coverage);

}  // namespace rmtcert::detail
