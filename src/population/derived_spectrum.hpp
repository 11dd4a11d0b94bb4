// Spectra whose eigenvalues come from elsewhere.
#pragma once

#include "rmtcert/population/dense.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::detail {

/// The true eigenvalues of the matrix, after any clipping or truncation. Throws InputError if one is negative, and
/// UndecidedError if their signs are not proved.
[[nodiscard]] Spectrum spectrum_of(const DenseCovariance& covariance);

/// Every eigenvalue times a positive factor.
[[nodiscard]] Spectrum scaled(const Spectrum& spectrum, const Rational& factor);

/// The eigenvalues with whole multiplicities in proportion to the weights. Throws InputError unless there is one weight
/// for each, none negative and one positive.
[[nodiscard]] Spectrum weighted(const Array& eigenvalues, const Array& weights);

}  // namespace rmtcert::detail
