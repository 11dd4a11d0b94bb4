// A proof that an expression is defined on the whole real line, with
//
//     |f(x)| <= amplitude (1 + |x|)^power exp(rate |x| + curvature x^2),
//
// and the bound on the tails of its Gaussian integrals that follows.
#pragma once

#include "activation/language.hpp"
#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail::activation {

/// No member is negative.
struct Growth {
  Ball amplitude;
  Rational power;
  Rational rate;
  Rational curvature;

  /// The bound above, at any point of this size or less.
  [[nodiscard]] Ball bound(const Ball& size) const;
  /// Proves that f is square-integrable against every Gaussian of this variance.
  [[nodiscard]] bool is_square_integrable(const Ball& variance) const;
  /// An upper bound on the square root of E[f(mean + scale N)^2; |N| > reach]. Not finite if `reach` is too small.
  [[nodiscard]] Ball tail_norm(const Ball& mean, const Ball& scale, const Rational& reach) const;
  /// An upper bound on the root mean square of f(mean + scale N).
  [[nodiscard]] Ball norm(const Ball& mean, const Ball& scale) const;
};

/// Bounded intervals are covered by balls, and the rest by `bound_beyond`. Throws InputError, with the place, if
/// either fails.
[[nodiscard]] Growth prove_growth(const Expression& expression, NodeId root, int bits);

}  // namespace rmtcert::detail::activation
