// Whether an expression is self-adjoint. It is multiplied out into words, in which an inverse is one letter. Equal
// expansions prove equal matrices; unequal ones prove nothing, since no inverse is cancelled.
#pragma once

#include <optional>

#include "laws/matrix/algebra.hpp"

namespace rmtcert::detail::matrix {

/// Throws InputError if there are too many words to tell.
[[nodiscard]] bool is_self_adjoint(Algebra& algebra, const Sum& a);

/// For a product e f, a self-adjoint f e, which has the same non-zero eigenvalues. Of several, the smallest.
[[nodiscard]] std::optional<Sum> self_adjoint_rotation(Algebra& algebra, const Sum& a);

}  // namespace rmtcert::detail::matrix
