// Regression on random features as a model like any other, made from the model of its inputs.
#pragma once

#include "ridge/feature_curve.hpp"
#include "rmtcert/activation/activation.hpp"

namespace rmtcert::detail {

// Each throws InputError unless the width is positive, and the inputs and the features vary.
[[nodiscard]] RidgeModelPointer make_feature_model(RidgeModelPointer inputs, const Rational& width, const Rational& eta,
                                                   const Rational& zeta);
[[nodiscard]] RidgeModelPointer make_feature_model(RidgeModelPointer inputs, const Rational& width,
                                                   const Activation& activation, const Rational& sigma_w);

}  // namespace rmtcert::detail
