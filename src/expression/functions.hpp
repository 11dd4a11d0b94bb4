// The named functions of the language, and the nodes that each stands for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "expression/expression.hpp"

namespace rmtcert::detail::expression {

/// Letter case and underscores do not count.
[[nodiscard]] bool is_function(std::string_view name);
/// It is `pow`, however that is spelt.
[[nodiscard]] bool is_power(std::string_view name);
/// After its argument it takes settings that have defaults, as leaky_relu takes a slope.
[[nodiscard]] bool has_settings(std::string_view name);
/// "identity, relu, ... and clip", for messages.
[[nodiscard]] std::string function_names();

/// Applies a function that `is_function` knows. Throws InputError if the number of arguments is wrong.
NodeId call_function(Expression& nodes, const std::string& name, const std::vector<NodeId>& arguments);
/// Unless the exponent is a rational constant, this is exp(exponent log base).
NodeId general_power(Expression& nodes, NodeId base, NodeId exponent);

}  // namespace rmtcert::detail::expression
