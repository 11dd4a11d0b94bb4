// Gaussian integrals that need no quadrature: of every function that is, piece by piece, a sum of terms
// x^k exp(c x) with complex c; and of erf and gelu about a mean of zero.
#pragma once

#include <optional>

#include "activation/model.hpp"

namespace rmtcert::detail::activation {

/// For a Gaussian Z of mean m.
struct RawMoments {
  Ball mean;    ///< E f(Z)
  Ball first;   ///< E[(Z - m) f(Z)]
  Ball square;  ///< E f(Z)^2
};

/// Absent if no closed form is known. The variance must be positive.
[[nodiscard]] std::optional<RawMoments> closed_form(const ActivationModel& model, const Ball& mean,
                                                    const Ball& variance);
/// E f(Z) alone, for an elementary f.
[[nodiscard]] Ball elementary_mean(const Structure& structure, const Ball& mean, const Ball& variance);

}  // namespace rmtcert::detail::activation
