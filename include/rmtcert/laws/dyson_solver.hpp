#pragma once

#include "rmtcert/numeric/scalar.hpp"

namespace rmtcert {

template <class T>
struct DysonParameters {
  T phi;
  T psi;
  T variance_w;
  T variance_x;
};

template <class T>
struct DysonAnswer {
  Complex<T> b;
  Complex<T> d;
  Complex<T> stieltjes;  ///< G = psi d / variance_w
};

/// Approximates the solution at z; on the real axis, its limit from above.
template <class T>
[[nodiscard]] Solution<DysonAnswer<T>> solve_dyson(const DysonParameters<T>& parameters, const Complex<T>& z);

}  // namespace rmtcert
