// Finds a law's root in plain doubles, lane by lane. Nothing here is trusted. The unknown of either law has a negative
// imaginary part above the real axis.
#pragma once

#include "numeric/fast/planar.hpp"

namespace rmtcert::detail::fast {

/// A law's equation F(t, z) = 0 at one real or complex point.
template <class T>
struct LawTangent {
  T value;
  T slope;  ///< in t
  T rate;   ///< in z
};

template <class V>
RMTCERT_INLINE V size_of(V x) {
  return abs(x);
}
template <class V>
RMTCERT_INLINE V size_of(const Planar<V>& z) {
  return abs(z.re) + abs(z.im);
}

/// Follows the root down to z from far above it. Each lane lowers its height by a factor of its own, which is squared
/// while Newton's step predicts the root well.
template <class V, class Equation>
Planar<V> descend(const Equation& equation, const Planar<V>& z) {
  constexpr int max_steps = 200;
  constexpr double near_enough = 0x1p-22;  // of the root, for Newton's method at z itself
  constexpr double stalled = 0.98;         // a factor
  V height = 2.0 * (size_of(z) + equation.reach());
  Planar<V> root = equation.far_root({z.re, z.im + height});
  V factor = 0.25;
  Mask<V> is_moving = height > 0.0;
  for (int count = 0; count < max_steps && any(is_moving); ++count) {
    const V lower = height * factor;
    const Planar<V> point{z.re, z.im + lower};
    const LawTangent<Planar<V>> first = equation.tangent(root, point);
    const Planar<V> trial = root - first.value / first.slope;
    const LawTangent<Planar<V>> second = equation.tangent(trial, point);
    // The trial is the root for a point about this far from the one that was meant, in heights.
    const V rate = size_of(second.rate);
    const V miss = size_of(second.value) / (rate * point.im);
    const Mask<V> is_taken = is_moving && miss < 0.5 && trial.im < 0.0;
    root = select(is_taken, trial - second.value / second.slope, root);
    height = blend(is_taken, lower, height);
    factor = blend(is_taken, blend(miss < 0.125, factor * factor, factor), sqrt(factor));
    const Mask<V> is_near = rate * lower < near_enough * size_of(second.slope) * size_of(root) || 16.0 * lower < z.im;
    is_moving = is_moving && factor < stalled && !(is_taken && is_near);
  }
  return root;
}

template <class T>
struct NewtonIterate {
  T root;
  T inverse_slope;
  Mask<RealOf<T>> is_converged;
};
/// The root is exactly real where it seems to be.
template <class V>
using PolishedRoot = NewtonIterate<Planar<V>>;

/// Newton's method ends with a relative step below one of these, which squares the error; the certificate squares it
/// again. The first is enough away from the edges, and a point at which it is not starts again.
inline constexpr double quick_tolerance = 0x1p-22;
inline constexpr double full_tolerance = 0x1p-33;

template <class T, class Equation>
RMTCERT_INLINE NewtonIterate<T> newton_iteration(const Equation& equation, const T& z, const T& start,
                                                 double tolerance) {
  constexpr int max_steps = 10;
  NewtonIterate<T> result{start};
  for (int count = 0; count < max_steps; ++count) {
    const LawTangent<T> tangent = equation.tangent(result.root, z);
    result.inverse_slope = RealOf<T>(1.0) / tangent.slope;
    const T step = tangent.value * result.inverse_slope;
    result.root = result.root - step;
    result.is_converged = size_of(step) < tolerance * size_of(result.root);
    if (!any(!result.is_converged)) break;
  }
  return result;
}

template <class V, class Equation>
RMTCERT_INLINE PolishedRoot<V> polish(const Equation& equation, const Planar<V>& z, const Planar<V>& start,
                                      double tolerance) {
  constexpr double seems_real = 0x1p-44;  // a smaller imaginary part could not be rounded anyway
  PolishedRoot<V> result = newton_iteration(equation, z, start, tolerance);
  // On the axis the roots come in conjugate pairs.
  const V depth = abs(result.root.im);
  result.root.im = blend(z.im == 0.0, blend(depth < seems_real * abs(result.root.re), V(0.0), -depth), result.root.im);
  return result;
}

}  // namespace rmtcert::detail::fast
