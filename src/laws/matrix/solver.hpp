// Solve, then prove: candidates from the descent, in double and then with more and more bits, until one is certified.
#pragma once

#include "laws/matrix/certificate.hpp"
#include "laws/matrix/numbers.hpp"

namespace rmtcert::detail::matrix {

/// The true solution at every point of the ball z, for Im z >= 0, at the precision of z. Empty if that is not reached.
/// Its work counts against the caller's WorkLimit, or one of its own, and it throws UndecidedError at that limit.
[[nodiscard]] std::optional<TrueSolution> enclose_solution(const DysonEquation& equation, const ComplexBall& z);

/// A precision that certifies every regular point of this length, but for freak coincidences.
[[nodiscard]] int sufficient_bits(const DysonEquation& equation, long point_bits);

/// The roots that Newton's method reaches from some starts, right or wrong, for tests and diagnoses.
[[nodiscard]] std::vector<Candidate> guess_roots(const DysonEquation& equation, const ComplexBall& z, int starts);

}  // namespace rmtcert::detail::matrix
