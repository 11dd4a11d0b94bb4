// The options of `dyson` and `quartic`.
#pragma once

#include "catalog/law.hpp"
#include "rmtcert/laws/random_features.hpp"

namespace rmtcert::catalog {

/// From --phi and --psi, or from --n0, --n1 and --m.
[[nodiscard]] Shape read_shape(Arguments& arguments);
[[nodiscard]] Ensemble read_feature_ensemble(Arguments& arguments);

}  // namespace rmtcert::catalog
