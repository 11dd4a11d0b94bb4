// What the form of an expression proves about its law, with no equation solved.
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

/// Proves:  this sign times `a` is non-negative, even if its support ends exactly at 0. It is 0 if neither is proved.
/// Theorem: a sum of multiples of symmetric matrices is semicircular, and its norm is twice its deviation. A diagonal
///          that is added, has one sign and is nowhere smaller than that gives the sum its sign.
[[nodiscard]] int sign_by_norm(Algebra& algebra, const Sum& a);

/// Each term is c F S F', with c > 0 and S of this form too, or a diagonal that is nowhere negative.
[[nodiscard]] bool is_plainly_nonnegative(Algebra& algebra, const Sum& a);

/// Changing the signs of some random matrices changes the sign of `a`, so that its law is symmetric about 0.
[[nodiscard]] bool is_odd(const Sum& a);

/// The degree in the random matrices. Empty if one of them is inverted.
[[nodiscard]] std::optional<long> degree_of(const Sum& a);

[[nodiscard]] bool has_real_entries(const Sum& a);

}  // namespace rmtcert::detail::matrix
