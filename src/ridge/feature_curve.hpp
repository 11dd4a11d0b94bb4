// Regression on n1 random features of inputs with covariance Sigma. By Gaussian equivalence the features have the
// covariance Omega = a W Sigma W^T + delta, which is itself a sample covariance of n1 samples. So every term at kappa
// is explicit in the inputs' terms at nu, their own effective ridge for n1 samples and the ridge (kappa + delta) / (a
// n1):
//
//     kappa' = dkappa/dnu = a (n1 - df2)        r = kappa / (nu kappa')        v = 1 - r
//     DF1 = df1 + delta / (a nu)        DF2 = df2 + kappa' v^2 / a        signal = signal(nu) + nu v T_2(nu).
//
// The derivatives are in docs/proofs/ridge.md.
#pragma once

#include "ridge/model.hpp"

namespace rmtcert::detail {

struct FeatureMap {
  Rational width;  ///< n1
  Real zeta;       ///< a Tr Sigma
  Real delta;
};

/// `inputs` must outlive the curve. Throws InputError if it is proved to have a negative eigenvalue.
[[nodiscard]] std::unique_ptr<ErrorCurve> make_feature_curve(const RidgeModel& inputs, const FeatureMap& map, int bits);

}  // namespace rmtcert::detail
