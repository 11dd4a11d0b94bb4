// The options that describe an activation and the scale of its argument.
#pragma once

#include <utility>

#include "catalog/catalog.hpp"
#include "rmtcert/activation/activation.hpp"

namespace rmtcert::catalog {

/// --sigma-w, --sigma-x, --variance-w and --variance-x.
[[nodiscard]] Options scale_options();
/// --activation and --slope.
[[nodiscard]] Options activation_options();

/// The variances of the entries of W and of X. Each is positive, and 1 unless given.
[[nodiscard]] std::pair<Rational, Rational> read_variances(Arguments& arguments);
[[nodiscard]] Activation read_activation(Arguments& arguments);
/// Its constants at those variances, computed once for all the settings of a sweep that share them.
[[nodiscard]] ActivationConstants read_constants(Arguments& arguments);

}  // namespace rmtcert::catalog
