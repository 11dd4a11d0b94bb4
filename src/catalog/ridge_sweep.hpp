// Sweeps of ridge regression over its features and its noise, which need no model for each setting.
#pragma once

#include "catalog/ridge.hpp"

namespace rmtcert::catalog {

/// Leaves a SweepFilterOffer for `ridge error`, or else for `ridge kappa`.
void offer_ridge_sweep(Arguments& arguments, bool is_error);

}  // namespace rmtcert::catalog
