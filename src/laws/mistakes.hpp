// The known ways to get a law's quantities wrong, for diagnoses. Nothing here is part of a proof.
#pragma once

#include "laws/problems.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {

/// For the fields (re, im) of G, or for the density alone.
[[nodiscard]] std::vector<Mistake> transform_mistakes(const ModelPointer& model, const Rational& imag, bool is_density);
[[nodiscard]] std::vector<Mistake> cdf_mistakes(const ModelPointer& model);
[[nodiscard]] std::vector<Mistake> quantile_mistakes(const ModelPointer& model);
[[nodiscard]] std::vector<Mistake> moment_mistakes(const ModelPointer& model);

}  // namespace rmtcert::detail
