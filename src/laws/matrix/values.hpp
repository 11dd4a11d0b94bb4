// The meaning of the language's calls and powers, once their arguments have values. Each throws InputError with the
// cause alone; the reader adds the place.
#pragma once

#include "laws/matrix/features.hpp"

namespace rmtcert::detail::matrix {

/// Each distinct value takes about 2 kB at each precision.
constexpr std::size_t max_diagonal_values = 250'000;

/// A new random matrix, or zero if it has no variance.
[[nodiscard]] Sum random_matrix(Algebra& algebra, Source source);
/// A single multiplicity is that of every value.
[[nodiscard]] Sum diagonal_matrix(Algebra& algebra, const std::vector<Real>& values, std::vector<Rational> runs);

/// Any real power of a number or a diagonal, or a whole one of any square matrix. `place` is that of its inverse.
[[nodiscard]] Sum power_of(Algebra& algebra, const Sum& base, NodeId exponent, const expression::Place& place);
/// A function acts on a number, on each entry of a diagonal, or as an activation on a random matrix.
[[nodiscard]] Sum function_of(Algebra& algebra, FeatureMaker& features, const std::string& name,
                              const std::vector<Sum>& arguments);

}  // namespace rmtcert::detail::matrix
