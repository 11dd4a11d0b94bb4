#include "systems/solver/regularity.hpp"

#include "numeric/ball_bounds.hpp"

namespace rmtcert::detail::systems {

BallMatrix contraction_gap(const BallMatrix& slopes, const BallMatrix& inverse) {
  const BallMatrix one = BallMatrix::identity(slopes.rows(), Ball::default_bits);
  std::vector<Ball> bounds = (one - inverse * slopes).entries();
  for (Ball& bound : bounds) bound = magnitude_bound(bound);
  return one - BallMatrix::of(bounds, slopes.rows());
}

// D has a spectral radius below 1 exactly if elimination on 1 - D has positive pivots. Unlike a test by norms, this
// does not depend on the units of the unknowns.
bool is_regular(const BallMatrix& slopes, const BallMatrix& inverse) {
  if (!slopes.is_finite()) return false;
  const std::size_t n = slopes.rows();
  std::vector<Ball> a = contraction_gap(slopes, inverse).entries();
  for (std::size_t k = 0; k < n; ++k) {
    if (!a[k * n + k].is_positive()) return false;
    for (std::size_t i = k + 1; i < n; ++i) {
      const Ball factor = a[i * n + k] / a[k * n + k];
      for (std::size_t j = k + 1; j < n; ++j) a[i * n + j] -= factor * a[k * n + j];
    }
  }
  return true;
}

}  // namespace rmtcert::detail::systems
