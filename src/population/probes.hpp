// The points (n, ridge) at which a solver for ridge regression is studied. Nothing here is part of a proof.
#pragma once

#include "numeric/quantity_definition.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::detail {

/// Ordinary ridges on both sides of the interpolation threshold, paths into it, and ridges far smaller and larger than
/// the eigenvalues. `least` and `greatest` are the extreme positive ones. With `is_lambda` the ridge is n gamma.
[[nodiscard]] std::vector<Probe> ridge_probes(double threshold, double least, double greatest, bool is_lambda);
/// The threshold is the rank.
[[nodiscard]] std::vector<Probe> ridge_probes(const Spectrum& spectrum, bool is_lambda);
/// Values of n alone: far below the threshold, beside it, and far above.
[[nodiscard]] std::vector<Probe> sample_count_probes(const Spectrum& spectrum);

/// For advice: the spectrum, or a typical part of one without end.
[[nodiscard]] Spectrum finite_part(const Spectrum& spectrum);

}  // namespace rmtcert::detail
