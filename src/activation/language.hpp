// An activation is an expression in one variable, x.
#pragma once

#include "expression/expression.hpp"

namespace rmtcert::detail::activation {

using namespace expression;

}  // namespace rmtcert::detail::activation
