// What the form of an expression proves about its signs and moments, with no equation solved.
#pragma once

#include "laws/matrix/algebra.hpp"

namespace rmtcert::detail::matrix {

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
