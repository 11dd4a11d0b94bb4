// The root certificate that every model shares.
#pragma once

#include <optional>

#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail {

/// `box` holds exactly one zero, which is simple and lies in `root`.
template <class B>
struct RootCertificate {
  B box;
  B root;
  B slope;  ///< holds the derivative on the box
};

/// Proves:  for every choice of the parameters in their balls, f has exactly one zero in the box returned.
/// Theorem: interval Newton (docs/certificates.md). Let f be C^1 on a real interval X, or holomorphic on a
///          rectangle X, and y in X. If a convex set D holds f'(X) and not 0, and y - f(y)/D lies in X,
///          then that set holds the only zero of f in X.
/// Needs:   `value` to hold f(centre), and `slope_on(X)` to hold f' on X, or not to be finite where f is not
///          smooth on X. B is Ball or ComplexBall. A poor centre costs the proof, nothing more.
template <class B, class Slope>
[[nodiscard]] std::optional<RootCertificate<B>> certify_root(const B& centre, const B& value, const B& slope_estimate,
                                                             Slope slope_on) {
  // Any radius is sound. This one is four Newton steps, and a few ulps for the rounding of the image.
  constexpr int rough_bits = 30;
  const Ball step = abs(value.at_bits(rough_bits)) / abs(slope_estimate.at_bits(rough_bits));
  const Ball radius = ldexp(step, 2) + ldexp(abs(centre.at_bits(rough_bits)), 4 - centre.bits());
  B box = centre.widened(radius);
  if (!box.is_finite()) return std::nullopt;
  B slope = slope_on(box);
  if (!slope.is_nonzero()) return std::nullopt;
  B root = centre - value / slope;
  if (!box.encloses(root)) return std::nullopt;
  return RootCertificate<B>{std::move(box), std::move(root), std::move(slope)};
}

}  // namespace rmtcert::detail
