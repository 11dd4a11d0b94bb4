#include "laws/bounds.hpp"

#include <algorithm>

namespace rmtcert::detail {
namespace {

/// G above the axis, at a height of at least 0.
std::optional<ComplexBall> transform_over(const LawModel& model, const Real& x, const Rational& height,
                                          const Rational& factor, int bits) {
  if (factor == 1) return enclose_transform(model, x, height, bits).g;
  const auto* movable = dynamic_cast<const MovableLaw*>(&model);
  const Ball spread = hull(Ball(1 / factor, bits), Ball(factor, bits));
  const ComplexBall z(x.enclose(bits), Ball(height, bits) * spread);
  if (movable == nullptr || !(height.is_zero() ? z.real().is_nonzero() : z.imag().is_positive())) return std::nullopt;
  return movable->enclose_nearby(z, spread);
}

Bounds logarithm_bounds(const Bounds& density, int bits) {
  if (density.upper->sign() <= 0) return Bounds::nothing();
  Bounds result{.upper = log(Ball(*density.upper, bits)).upper(), .least_scale = 1};
  if (density.lower->sign() > 0) result.lower = log(Ball(*density.lower, bits)).lower();
  return result;
}

}  // namespace

BoundsOver transform_bounds(const ModelPointer& model, const Rational& imag, TransformFields fields) {
  return [=](auto lower, auto upper, const Rational& factor, int bits) -> std::vector<Bounds> {
    if (factor == 1 && imag.is_zero() && fields != TransformFields::logpdf) return {};  // a ball says as much
    const auto g = transform_over(*model, Real::between(lower[0], upper[0]), abs(imag), factor, bits);
    if (!g) return {};
    const Ball size = abs(*g);
    if (!size.is_finite()) return std::vector<Bounds>(fields == TransformFields::stieltjes ? 2 : 1);
    // By Cauchy and Schwarz, -Im G >= Im z |G|^2.
    const Rational least_size = std::max<Rational>(size.lower(), 0);
    const Rational least = std::max(-g->imag().upper(), abs(imag) / factor * least_size * least_size);
    const Rational most = -g->imag().lower();
    if (fields == TransformFields::stieltjes) {
      return {{g->real().lower(), g->real().upper(), size.upper()},
              imag.sign() < 0 ? Bounds{least, most, size.upper()} : Bounds{-most, -least, size.upper()}};
    }
    const Ball pi = Ball::pi(bits);
    const Bounds density{least / pi.upper(), most / pi.lower()};
    if (fields == TransformFields::logpdf) return {logarithm_bounds(density, bits)};
    return {imag.sign() < 0 ? Bounds{-*density.upper, -*density.lower} : density};
  };
}

}  // namespace rmtcert::detail
