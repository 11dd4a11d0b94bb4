// The sums of the eigenvalues and of their squares, which need no kappa and no sorting.
#pragma once

#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::detail {

/// Tr Omega. It is exact for a list of doubles, and for other rationals if their sum is short.
[[nodiscard]] Real trace_of(const Spectrum& spectrum);

/// An estimate of (Tr Omega)^2 / Tr Omega^2.
[[nodiscard]] Ball estimate_modes(const Spectrum& spectrum);

}  // namespace rmtcert::detail
