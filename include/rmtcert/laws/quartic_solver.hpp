#pragma once

#include "rmtcert/numeric/scalar.hpp"

namespace rmtcert {

template <class T>
struct QuarticParameters {
  T phi;
  T psi;
  T eta;
  T zeta;
};

/// Approximates G(z); on the real axis, its limit from above.
template <class T>
[[nodiscard]] Solution<Complex<T>> solve_quartic(const QuarticParameters<T>& parameters, const Complex<T>& z);

}  // namespace rmtcert
