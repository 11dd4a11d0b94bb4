// The certificate for the quartic's root M = zG - 1. The theorems are in docs/proofs/random-features.md.
#pragma once

#include <variant>

#include "rmtcert/laws/detail/quartic_equation.hpp"
#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail {

enum class Unproved { no_guess, not_isolated, wrong_branch };
[[nodiscard]] const char* describe(Unproved cause);

/// An enclosure of the true M, with an imaginary part of exactly zero where M is proved real.
using RootOutcome = std::variant<Unproved, ComplexBall>;

/// Proves:  for every z and every coefficient in their balls, M(z) lies in the enclosure returned. On the real
///          axis that is the limit from above.
/// Theorem: interval Newton for existence and uniqueness in a box about `centre`, then the branch theorem.
/// Needs:   chi, psi > 0 and delta, zeta >= 0, which QuarticData checks; z real and nonzero, or Im z > 0.
[[nodiscard]] RootOutcome certify_quartic_root(const QuarticEquation<Ball>& equation, const ComplexBall& z,
                                               const ComplexBall& centre);

/// The same, about a centre that it finds, at the precision of z.
[[nodiscard]] RootOutcome enclose_quartic_root(const QuarticEquation<Ball>& equation, const ComplexBall& z);

/// Proves:  M(z) lies in the ball returned for every z in `range`, given that `known` holds it at one of them.
/// Theorem: M is continuous on `range`, which excludes 0, so it cannot cross a circle that is free of roots.
///          This holds across an edge, where the root is not isolated.
[[nodiscard]] ComplexBall enclose_quartic_range(const QuarticEquation<Ball>& equation, const ComplexBall& range,
                                                const ComplexBall& known);

}  // namespace rmtcert::detail
