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

/// A little more than the largest magnitude in the ball.
template <class B>
[[nodiscard]] Ball rough_size(const B& x) {
  Ball size = Ball::zero(MAG_BITS);
  if constexpr (std::same_as<B, Ball>) {
    arb_get_mag(arb_radref(size.get()), x.get());
  } else {
    acb_get_mag(arb_radref(size.get()), x.get());
  }
  return size.radius();
}

/// Proves:  for every choice of the parameters in their balls, f has exactly one zero in the box returned.
/// Theorem: interval Newton (docs/proofs/certificates.md). Let f be C^1 on a real interval X, or holomorphic on a
///          rectangle X, and y in X. If a convex set D holds f'(X) and not 0, and y - f(y)/D lies in X,
///          then that set holds the only zero of f in X.
/// Needs:   `value` to hold f(centre), and `slope_on(X)` to hold f' on X, or not to be finite where f is not
///          smooth on X. B is Ball or ComplexBall. A poor centre costs the proof, nothing more.
template <class B, class Slope>
[[nodiscard]] std::optional<RootCertificate<B>> certify_root(const B& centre, const B& value, const B& slope_estimate,
                                                             Slope slope_on) {
  // Any radius is sound. This one is four Newton steps, and a few ulps for the rounding of the image.
  const Ball radius =
      ldexp(rough_size(value) / rough_size(slope_estimate), 2) + ldexp(rough_size(centre), 4 - centre.bits());
  B box = centre.widened(radius);
  if (!box.is_finite()) return std::nullopt;
  B slope = slope_on(box);
  if (!slope.is_nonzero()) return std::nullopt;
  B root = centre - value / slope;
  if (!box.encloses(root)) return std::nullopt;
  return RootCertificate<B>{std::move(box), std::move(root), std::move(slope)};
}

}  // namespace rmtcert::detail
