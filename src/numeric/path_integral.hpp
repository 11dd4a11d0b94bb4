// Integrals along straight paths, by Arb's adaptive integrator.
#pragma once

#include <functional>

#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail {

/// Encloses a function on a ball. If `needs_analytic`, a finite result must prove that it is analytic there. Otherwise
/// the ball is a node or a piece of the path, and only the values on the path count.
using PathIntegrand = std::function<ComplexBall(const ComplexBall& z, bool needs_analytic)>;

/// Integrates the parts of one sum, within one budget of evaluations.
class PathIntegrator {
 public:
  /// It aims at an error of 2^-goal times `size`, and works with `bits`.
  PathIntegrator(const Ball& size, int goal, int bits, long budget);

  /// An exception of the integrand is passed on.
  [[nodiscard]] ComplexBall operator()(const ComplexBall& from, const ComplexBall& to, const PathIntegrand& integrand);
  /// False if the budget ran out. The results are still enclosures.
  [[nodiscard]] bool is_converged() const { return is_converged_; }

  /// Arb keeps its nodes on each thread at the highest precision asked so far, so the last bits of a sum depend on
  /// earlier calls. This rounds the sum outward to a much coarser grid, which removes them.
  [[nodiscard]] Ball reproducible(const Ball& sum) const;

 private:
  Ball tolerance_;
  int goal_;
  int bits_;
  long budget_;
  bool is_converged_ = true;
};

}  // namespace rmtcert::detail
