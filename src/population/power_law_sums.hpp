// The sums S(a, k) over a long run of a power law, lambda_j = j^-A with weights j^-B, at a cost that does not depend
// on its length. With s = B + a A, each is a sum of
//
//     f(j) = j^-s / (j^-A + kappa)^k,
//
// which Euler and Maclaurin's formula turns into an integral and a few derivatives at the two ends.
#pragma once

#include "population/spectral_sums.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {

/// The formula reaches this precision from this entry on. Nothing if A is so near 0 that it would be too slow.
[[nodiscard]] std::optional<std::size_t> first_smooth_entry(const Rational& exponent, const Rational& decay, int bits);

/// Proves:  each ball holds its sum over the entries of `run`, for B = `decay` and every point of `kappa`. It is not
///          finite where the sum diverges.
/// Needs:   kappa positive or exactly zero, no logarithmic term, and a run that is not empty.
/// Theorem: summation of a power law (docs/proofs/kappa.md).
[[nodiscard]] std::vector<Ball> sum_power_law(const PowerLaw& run, const Rational& decay, const Ball& kappa,
                                              const std::vector<Term>& terms);

}  // namespace rmtcert::detail
