#pragma once

#include "rmtcert/laws/law.hpp"

namespace rmtcert::detail {

/// The law of a positive factor times the eigenvalues. It has what a comparison with a sample needs: the transform, the
/// support and the distribution function.
[[nodiscard]] Law scaled(const Law& law, const Rational& factor);

}  // namespace rmtcert::detail
