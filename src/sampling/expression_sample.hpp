// Draws the finite matrices of a matrix expression, with each activation applied to real entries.
#pragma once

#include <cstdint>
#include <vector>

#include "rmtcert/laws/matrix.hpp"

namespace rmtcert::sampling {

/// All the eigenvalues of one draw, ascending. Every size is multiplied by `growth` and rounded, and every variance is
/// divided by it; an activation still sees entries of the variance that the text gives them.
/// Throws InputError if a matrix is too large or has no rows.
[[nodiscard]] std::vector<double> sample_expression(const MatrixLaw& law, const Rational& growth, std::uint64_t seed);

}  // namespace rmtcert::sampling
