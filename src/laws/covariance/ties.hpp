// Exact tests of G, for the zeros and binary64 ties that no precision settles.
#pragma once

#include "laws/covariance/root.hpp"
#include "laws/law_model.hpp"

namespace rmtcert::detail::covariance {

/// True only if that part of G(x + i imag) is proved to equal `candidate`.
[[nodiscard]] bool stieltjes_equals(const SampleEquation& sample, const Rational& x, const Rational& imag, Part part,
                                    const Rational& candidate, int bits);

}  // namespace rmtcert::detail::covariance
