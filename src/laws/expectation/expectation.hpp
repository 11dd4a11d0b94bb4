#pragma once

#include <string_view>

#include "laws/problems.hpp"

namespace rmtcert::detail {

/// The integral of an expression in x against the law, atoms included. It needs G and the support; a function with a
/// kink or a singularity in the support needs the distribution function too. Throws InputError if the text is
/// malformed, and an attempt throws it if the function is not proved integrable.
[[nodiscard]] Problem expectation_problem(const ModelPointer& model, std::string_view function);

}  // namespace rmtcert::detail
