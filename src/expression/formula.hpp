// Real formulas: from syntax to nodes.
#pragma once

#include <functional>
#include <string_view>

#include "expression/expression.hpp"
#include "expression/syntax.hpp"

namespace rmtcert::detail::expression {

/// Gives the node for whatever is not arithmetic, `pi` or a call of a known function: a name, another call, a list or
/// a transpose. It throws if that has no meaning.
using Resolver = std::function<NodeId(const Syntax&)>;

/// Adds the nodes of a formula to `nodes`, and returns its root. Throws TextError.
NodeId translate(const Syntax& syntax, Expression& nodes, const Resolver& resolve);

/// The same for the text of a function of x, which is variable 0. A whole text may also be a bare name, or a
/// name with its settings, as leaky_relu(0.2), which are applied to x. Throws InputError with the cause, and the
/// character at fault if any.
/// If `x` is given, that node stands for x.
NodeId parse(std::string_view text, Expression& nodes, NodeId x = -1);

}  // namespace rmtcert::detail::expression
