// The ways to say how a label y depends on the features x, whose covariance is Omega. Beside a Spectrum, lists are
// in the eigenbasis: one entry for each eigenvalue as it was given, which applies to each of its copies.
#pragma once

#include <optional>
#include <variant>

#include "rmtcert/population/real_matrix.hpp"

namespace rmtcert {

/// y = theta^T x + noise.
struct LinearLabels {
  Array theta;
  Rational noise_variance = 0;
};

/// The target has this power in each eigenvector: lambda_i theta_i^2 for linear labels. Power beside a zero
/// eigenvalue cannot be learnt. It needs a Spectrum.
struct TargetPower {
  Array power;
  Rational noise_variance = 0;
  /// In place of `power`: entry j of the spectrum, counted from 1, has the power j^-exponent.
  std::optional<Rational> exponent = std::nullopt;

  [[nodiscard]] static TargetPower power_law(const Rational& exponent, const Rational& noise_variance = 0) {
    return {{}, noise_variance, exponent};
  }
};

/// Any labels, through E[x y] and E[y^2]. They state no noise, so the error is not split into bias and variance.
struct GeneralLabels {
  Array cross_covariance;
  Rational label_variance;
};

/// y = theta^T z + noise, for a teacher's features z with E[z z^T] = `covariance` and E[x z^T] = `cross_covariance`.
struct TeacherLabels {
  RealMatrix covariance;
  RealMatrix cross_covariance;
  Array theta;
  Rational noise_variance = 0;
};

/// One label for each sample of DenseCovariance::of_features, centred if the features are.
struct ObservedLabels {
  Array values;
};

/// The first alternative is no labels, which is enough for kappa.
using Labels = std::variant<std::monostate, LinearLabels, TargetPower, GeneralLabels, TeacherLabels, ObservedLabels>;

}  // namespace rmtcert
