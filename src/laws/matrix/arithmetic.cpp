#include "laws/matrix/floating.hpp"
#include "laws/matrix/scaling.hpp"

namespace rmtcert::detail::matrix {

void invert(Square<ComplexBall>& a) {
  constexpr std::size_t largest_plain = 4;  // beyond this, elimination alone widens balls too much
  if (a.size <= largest_plain) return eliminate(a);
  // Arb's error bounds are those of norms, and would swamp the small entries. So the inverse of S A S is taken, for a
  // diagonal S of powers of 2 that brings them all near 1.
  Square<Rough> estimate(a.size);
  std::ranges::transform(a.entries, estimate.entries.begin(), to_rough);
  invert(estimate);
  const std::vector<double> scales = node_scales(estimate);
  const auto scale = [&] {
    for (std::size_t k = 0; k < a.entries.size(); ++k) {
      a.entries[k] = shifted(std::move(a.entries[k]), scales[k / a.size] + scales[k % a.size]);
    }
  };
  scale();
  const ComplexBallMatrix matrix = ComplexBallMatrix::of(a.entries, a.size);
  ComplexBallMatrix inverse(a.size, a.size, matrix.bits());
  const ComplexBallMatrix identity = ComplexBallMatrix::identity(a.size, matrix.bits());
  const bool is_solved =
      matrix.is_finite() && acb_mat_solve_precond(inverse.get(), matrix.get(), identity.get(), matrix.bits()) != 0;
  a.entries = is_solved ? inverse.entries() : std::vector(a.entries.size(), ComplexBall::indeterminate());
  scale();
}

}  // namespace rmtcert::detail::matrix
