// The whole support of a law whose inverses are bounded, from finitely many certified points.
#pragma once

#include "laws/matrix/point_law.hpp"

namespace rmtcert::detail::matrix {

/// Proves:  the law has these atoms and bulks, and no others. Throws UndecidedError with the place where that fails.
/// Theorem: let F be the distribution function less the atoms known by rank. In a gap it is a level, and any other atom
///          makes it jump by a level. So between two points outside with one F there is no bulk; between two inside
///          with no level (see `gap_values`) between their F there is no gap, nor if the whole interval is certified
///          inside; and between one of each whose F differ by less than a level there is exactly one edge.
[[nodiscard]] Support prove_support(const std::shared_ptr<const PointLaw>& law);

/// The one edge between a point outside and a point inside, to about `bits` of itself, or of `scale` if it cannot be
/// told from 0. Only certified points narrow the interval; how they are chosen is trusted for nothing.
[[nodiscard]] Ball enclose_edge(const PointLaw& law, const Probe& outside, const Probe& inside, const Rational& scale,
                                int bits);

/// About log2 |x|, for x other than 0.
[[nodiscard]] long binary_order(const Rational& x);
/// A short binary fraction within an eighth of `tolerance` of x.
[[nodiscard]] Rational rounded_within(const Rational& x, const Rational& tolerance);
/// A point near the middle, and off the short fractions at which edges and atoms tend to be.
[[nodiscard]] Rational uneven_middle(const Rational& a, const Rational& b, int attempt = 0);
/// A fraction between a and b that is too short to be there by chance.
[[nodiscard]] std::optional<Rational> short_fraction_between(const Rational& a, const Rational& b);

}  // namespace rmtcert::detail::matrix
