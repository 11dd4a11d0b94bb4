// The search for kappa in floating point: the two tangents of kappa_bounds.hpp, without their proof.
#pragma once

#include <cmath>

#include "rmtcert/numeric/scalar.hpp"

namespace rmtcert::detail {

/// h = 1 - gamma / kappa - df1 / n and kappa h', both times any one positive number.
template <class T>
struct Tangent {
  T value;
  T slope;
};

/// Finds the root of h between two positive bounds. Each step at least halves the bracket on a logarithmic scale.
/// The search ends when Newton's relative step is below `tolerance`, and the error is then about its square.
template <class T, class Evaluate>
[[nodiscard]] Solution<T> search_kappa(T lower, T upper, const T& tolerance, Evaluate tangent_at) {
  using std::abs;
  using std::sqrt;
  constexpr int max_iterations = 100;
  const T half = T(1) / 2;
  T kappa = 0;
  for (int iteration = 1; iteration <= max_iterations; ++iteration) {
    const T mean = std::min<T>(upper, sqrt(lower) * sqrt(upper));
    if (mean == kappa) return {kappa, Stop::converged, iteration - 1};
    kappa = mean;
    const Tangent<T> tangent = tangent_at(kappa);
    if (tangent.value == 0) return {kappa, Stop::converged, iteration};
    (tangent.value > 0 ? upper : lower) = kappa;
    // A slope that has underflowed gives the side of the root, and nothing more.
    if (!(tangent.slope >= std::numeric_limits<T>::min())) continue;
    const T step = tangent.value / tangent.slope;
    if (abs(step) <= tolerance) return {kappa - kappa * step, Stop::converged, iteration};
    if (!(abs(step) <= std::numeric_limits<T>::max())) continue;
    // Each bound is taken only where it does not cancel.
    if (step < half) lower = std::min(upper, std::max<T>(lower, kappa - kappa * step));
    if (step > -half) upper = std::max(lower, std::min<T>(upper, kappa / (1 + step)));
  }
  return {kappa, Stop::iteration_limit, max_iterations};
}

}  // namespace rmtcert::detail
