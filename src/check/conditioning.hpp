// Tells a bad algorithm from a badly conditioned point. A row is explained if there is one moved point at which each
// of its claims is within tolerance. See docs/proofs/verdicts.md.
//
// Proves:  yes, from one such point; or from a box on which the fields are continuous, one of them passes its claim
//          between two corners (the intermediate value theorem), and the others are within tolerance throughout.
//          no, from boxes that cover the neighbourhood, on each of which the range of some field excludes its claim.
//          The one gap is a box of at most 2^-32 ulps with a proved pole at a corner, where no range is finite.
//          Some field must then miss its claim on the same side at all its corners.
//          For a quantity that encloses no ranges, such as the optimal ridge, the point moves only by up to four
//          whole ulps and to the ends of its boxes. The answer is no if some field misses on one side at all of those.
//          Both cases are recorded in Coverage::moves_tried.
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

/// The quick and usual proof of no: the ranges over the uncut boxes exclude the row.
[[nodiscard]] bool is_excluded_at_once(Neighbourhood& around, std::span<const FieldClaim> claims,
                                       const Tolerance& tolerance);
/// What the searches for one row share.
struct Coverage {
  int boxes_left = 0;            ///< the answer is unknown once they are spent
  std::string_view moves_tried;  ///< in words, where a no excludes only some of the moves
};
[[nodiscard]] Truth is_explained_by_moving(Neighbourhood& around, std::span<const FieldClaim> claims,
                                           const Tolerance& tolerance, Coverage& coverage);

}  // namespace rmtcert::detail
