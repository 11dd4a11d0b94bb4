// What a competent user would write with Arb alone. Neither proves a branch.
#pragma once

#include <span>
#include <vector>

#include "rmtcert/laws/quartic_solver.hpp"
#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::benchmark {

/// The density at each x, from the root of the quartic with the least imaginary part.
[[nodiscard]] std::vector<Ball> density_by_find_roots(const QuarticParameters<double>& law, std::span<const double> x,
                                                      int digits);

/// One pass over the eigenvalues: the sum of lambda / (lambda + kappa).
[[nodiscard]] Ball plain_df1(std::span<const double> eigenvalues, const Ball& kappa);

}  // namespace rmtcert::benchmark
