// Averages over thousands of classes at the cost of some hundreds, for a block that depends on one diagonal.
#pragma once

#include "laws/matrix/equation.hpp"

namespace rmtcert::detail::matrix {

/// Gives `numbers` a `quick_average`, where that pays. The algebra and the block must outlive it.
///
/// Proves:  the average of the summand over the classes lies in the balls that it adds.
/// Theorem: let f be analytic inside the Bernstein ellipse of parameter rho about an interval, with |f - c| <= M there.
///          Its interpolant in m Chebyshev points errs by at most 4 M rho^(1 - m) / (rho - 1) on the interval.
/// Needs:   the summand to be analytic in the means wherever it is finite. It is evaluated on a box about the
///          ellipse, which proves that and gives M. A run of classes for which that fails is cut in two.
void compress(const Algebra& algebra, const Block& block, int bits, BlockNumbers<ComplexBall>& numbers);

}  // namespace rmtcert::detail::matrix
