// The effective ridge kappa of a population with eigenvalues lambda_i, for n samples and a ridge gamma:
//
//     kappa = gamma + kappa df1(kappa) / n,     df1(kappa) = sum of lambda_i / (lambda_i + kappa).
//
// gamma = 0 means the limit. See docs/reference/ridge.md.
#pragma once

#include <span>

#include "rmtcert/numeric/scalar.hpp"

namespace rmtcert {

template <class T>
struct KappaParameters {
  std::span<const T> eigenvalues;     ///< none negative
  std::span<const T> multiplicities;  ///< one for each eigenvalue, or empty for all ones
  T n;
  T gamma;
};

/// Approximates kappa. T is float, double, long double, Float50 or Mpfr.
template <class T>
[[nodiscard]] Solution<T> solve_kappa(const KappaParameters<T>& parameters);

}  // namespace rmtcert
