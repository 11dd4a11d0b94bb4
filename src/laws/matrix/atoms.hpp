// Where the form of an expression puts the atoms of its law, with no equation solved.
#pragma once

#include "laws/law_model.hpp"
#include "laws/matrix/algebra.hpp"

namespace rmtcert::detail::matrix {

/// Proves:  the law of the self-adjoint `a` has at least these masses at these points, which ascend.
/// Theorem: write a = B + L, where B is `a` with every random matrix set to zero. A vector on the positions where B is
///          x, and orthogonal to the range of L, is in the kernel of a - x. The range of L is bounded by ranks.
[[nodiscard]] std::vector<Atom> atoms_by_rank(Algebra& algebra, const Sum& a);

/// Proves:  every atom of the law lies in one of these balls. Empty if an inverse does not exist at the matrices tried.
/// Theorem: the rank of a - x in the limit is at least its rank at any matrices, so x is an eigenvalue there. Those
///          tried are 0, and then multiples of the rectangular identity, at which `a` is diagonal.
[[nodiscard]] std::optional<std::vector<Ball>> atom_sites(const Algebra& algebra, const Sum& a);

}  // namespace rmtcert::detail::matrix
