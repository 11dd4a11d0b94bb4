// Proposes the root M for the certificate, from the solver template. Nothing here is trusted.
#pragma once

#include <optional>
#include <vector>

#include "rmtcert/laws/detail/quartic_equation.hpp"
#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail {

struct Guess {
  ComplexBall m;      ///< exact, and real if the solver found a real root
  ComplexBall slope;  ///< about dF/dM there
  int bits = 0;       ///< the solver's precision
  int cancelled = 0;  ///< the bits that M shares with the nearest of -1, -1/chi and -psi
};

/// In hardware doubles, where the inputs are well within their range.
[[nodiscard]] std::optional<Guess> guess_in_double(const QuarticEquation<Ball>& equation, const ComplexBall& z);
[[nodiscard]] std::optional<Guess> guess_in_mpfr(const QuarticEquation<Ball>& equation, const ComplexBall& z, int bits);

/// Every root M, at the precision of z, in a time that does not depend on how close they are to each other.
/// Empty where the degree of the equation is in doubt.
[[nodiscard]] std::vector<ComplexBall> guess_all_roots(const QuarticEquation<Ball>& equation, const ComplexBall& z);

}  // namespace rmtcert::detail
