// The language of activations:
//
//     sum     = product {("+" | "-") product}        product = signed {("*" | "/") signed}
//     signed  = ("+" | "-") signed | power           power   = atom [("^" | "**") signed]
//     atom    = number | "x" | "pi" | name "(" sum {"," sum} ")" | "(" sum ")"
//
// A whole text may also be a bare name, or leaky_relu(SLOPE), which are applied to x.
#pragma once

#include <string_view>

#include "activation/expression.hpp"

namespace rmtcert::detail::activation {

/// Adds the nodes of `text` to `expression`, and returns its root. Throws InputError with the place and cause.
NodeId parse(std::string_view text, Expression& expression);

}  // namespace rmtcert::detail::activation
