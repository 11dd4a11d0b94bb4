// The root certificate of numeric/newton.hpp, lane by lane.
#pragma once

#include "numeric/fast/planar.hpp"

namespace rmtcert::detail::fast {

/// Where `holds`, a box about the centre has exactly one zero, which is simple and lies in `root`.
template <class V, class Fine, class Rough>
struct LaneCertificate {
  Fine root;
  Rough slope;  ///< holds the derivative on the box
  Mask<V> holds;
};

/// The radius of the box, in Newton steps. Any radius is sound.
inline constexpr double box_in_steps = 4;

template <class V>
RMTCERT_INLINE V box_radius(const RoughBall<V>& value, V inverse_slope) {
  return box_in_steps * magnitude(value) * abs(inverse_slope);
}

/// Proves:  for every choice of the parameters in their balls, the claim of LaneCertificate.
/// Theorem: interval Newton, as in numeric/newton.hpp. The quotient claims nothing unless the slope excludes zero.
/// Needs:   `value` to hold f(centre), and `slope` to hold f' within `radius` of the centre.
template <class V>
RMTCERT_INLINE auto newton_test(V centre, V radius, const RoughBall<V>& value, const RoughBall<V>& slope) {
  const RoughBall<V> step = value / slope;
  return LaneCertificate<V, FastBall<V>, RoughBall<V>>{FastBall<V>(centre, -step.mid, step.radius), slope,
                                                       magnitude(step) < radius};
}

/// The same, where `slope_on(X)` holds f' on X. `inverse_slope` is only an estimate.
template <class V, class Slope>
RMTCERT_INLINE auto certify_root(V centre, const RoughBall<V>& value, V inverse_slope, Slope slope_on) {
  const V radius = box_radius(value, inverse_slope);
  return newton_test(centre, radius, value, slope_on(RoughBall<V>(centre, radius)));
}

/// The same on a rectangle, which is flat where the step is nearly real, so that a small imaginary part keeps its
/// digits.
template <class V, class Slope>
RMTCERT_INLINE auto certify_root(const Planar<V>& centre, const Planar<RoughBall<V>>& value,
                                 const Planar<V>& inverse_slope, Slope slope_on) {
  constexpr double flattest = 0x1p-30;  // leaves room for the width of the slope
  using Rough = Planar<RoughBall<V>>;
  const Planar<V> size{box_in_steps * magnitude(value.re), box_in_steps * magnitude(value.im)};
  const V across = (size.re + size.im) * (abs(inverse_slope.re) + abs(inverse_slope.im));
  const V up = size.re * abs(inverse_slope.im) + size.im * abs(inverse_slope.re) + flattest * across;
  const Rough slope = slope_on(Rough{RoughBall<V>(centre.re, across), RoughBall<V>(centre.im, up)});
  const Rough step = value / slope;
  return LaneCertificate<V, Planar<FastBall<V>>, Rough>{
      {FastBall<V>(centre.re, -step.re.mid, step.re.radius), FastBall<V>(centre.im, -step.im.mid, step.im.radius)},
      slope,
      magnitude(step.re) < across && magnitude(step.im) < up};
}

}  // namespace rmtcert::detail::fast
