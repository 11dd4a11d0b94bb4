// Labels, reduced to one vector v and at most two numbers. With delta^2 the noise variance (0 if none is stated),
// the numerator of the error is N = delta^2 + signal, where the signal is, in each form,
//
//     linear    kappa^2 v^T Omega (Omega + kappa)^-2 v
//     power     the sum of v_i kappa^2 / (lambda_i + kappa)^2
//     general   total - v^T (Omega + 2 kappa) (Omega + kappa)^-2 v.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ridge/formulas.hpp"
#include "rmtcert/numeric/real.hpp"
#include "rmtcert/population/dense.hpp"
#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/labels.hpp"

namespace rmtcert::detail {

struct Target {
  using Form = LabelForm;

  Form form = Form::linear;
  RealMatrix vector;  ///< one column
  Real total;         ///< E y^2 - delta^2, in the general form
  std::optional<Rational> noise;
  /// The labels and Omega come from the same samples, so that together they are a covariance.
  bool is_observed = false;
  /// In the power form: v_j = j^-decay. `vector` then lists them only if they are rational and few.
  std::optional<Rational> decay;

  [[nodiscard]] Rational noise_or_zero() const { return noise.value_or(Rational()); }
  /// The length of the numbers, for Problem::input_bits.
  [[nodiscard]] long input_bits() const;
};

// Each gives nothing if there are no labels, and throws InputError if they are malformed, or do not fit.
[[nodiscard]] std::optional<Target> reduce_labels(const Labels& labels, const Spectrum& spectrum);
[[nodiscard]] std::optional<Target> reduce_labels(const Labels& labels, const DenseCovariance& covariance);

}  // namespace rmtcert::detail
