// Tells a bad algorithm from a badly conditioned point. A claim c is explained if it is within tolerance of
// f(x') for some x' whose coordinates are each at most 4 ulps from those of x.
//
// Proves:  yes, from one such x', or from two between which f is continuous and passes c (the intermediate
//          value theorem; an infinite value counts as the limit that it is).
//          no, from boxes on each of which an enclosure of f's range excludes c. They cover every such x' whose
//          moves are multiples of 2^-32 ulps, and so every number of the format. They leave gaps that small only
//          where no enclosure can exclude c: beside a pole, and across a jump.
//          For a quantity that encloses no ranges, such as the optimal ridge, x' runs over the numbers of the
//          format alone, and the answer is no only if f is on one side of c at all of them.
// Domain:  a field may jump where a coordinate is zero, so a coordinate within 4 ulps of zero is moved to the
//          nine numbers of its format there and not between them. A move that leaves the domain is not made.
#pragma once

#include <span>

#include "numeric/quantity_definition.hpp"
#include "rmtcert/check/verdict.hpp"

namespace rmtcert::detail {

[[nodiscard]] Truth is_explained_by_moving(const QuantityDefinition& definition, std::span<const Rational> point,
                                           std::size_t field, const Rational& claim, const Tolerance& tolerance,
                                           const Accuracy& accuracy);

}  // namespace rmtcert::detail
