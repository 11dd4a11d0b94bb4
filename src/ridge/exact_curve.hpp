// The ridge quantities of a small problem as exact rational functions of kappa. They settle what no precision can:
// an exact zero, a rounding tie, an optimum exactly at gamma = 0.
#pragma once

#include <optional>

#include "ridge/rational_function.hpp"
#include "ridge/target.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::detail {

struct ExactCurve {
  RationalFunction df1;
  RationalFunction signal;  ///< zero without labels
  RationalFunction t2;      ///< c^T (Omega + kappa)^-2 c
  Rational noise;

  [[nodiscard]] RationalFunction df2() const;
  [[nodiscard]] RationalFunction ratio(const Rational& n) const { return Rational(1) - df1 / n; }
  [[nodiscard]] RationalFunction slope(const Rational& n) const { return Rational(1) - df2() / n; }
  [[nodiscard]] RationalFunction gamma(const Rational& n) const { return RationalFunction::variable() * ratio(n); }
  [[nodiscard]] RationalFunction error(const Rational& n) const { return (signal + noise) / slope(n); }
};

// Each gives nothing if an input is not rational, or the polynomials would be too long. `target` may be null.
[[nodiscard]] std::optional<ExactCurve> exact_curve_of(const Spectrum& spectrum, const Target* target);
[[nodiscard]] std::optional<ExactCurve> exact_curve_of(const DenseCovariance& covariance, const Target* target);

/// The live rows as given, or null where there would be no exact curve.
[[nodiscard]] const Array* small_exact_matrix(const DenseCovariance& covariance, const Target* target);

/// An entry of (Omega + kappa)^-1, for a matrix that has an exact curve.
[[nodiscard]] RationalFunction exact_inverse_of(const DenseCovariance& covariance, std::size_t row, std::size_t column);

}  // namespace rmtcert::detail
