#include "activation/moments.hpp"

#include <algorithm>
#include <cmath>

#include "activation/closed_forms.hpp"
#include "activation/small_scale.hpp"
#include "activation/trapezoid.hpp"
#include "numeric/ball_bounds.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr long exponent_limit = 1L << 21;

Moments from_raw(const RawMoments& raw, const Ball& variance, int parity) {
  Moments result = {parity < 0 ? Ball::zero(variance.bits()) : raw.mean,
                    parity > 0 ? Ball::zero(variance.bits()) : raw.first / variance};
  result.variance = raw.square - result.mean * result.mean;
  result.residual = result.variance - result.slope * result.slope * variance;
  return result;
}

/// The scale is used as little as it can be, since each use adds its radius, layer after layer of a network.
Moments by_quadrature(const ActivationModel& model, const Gaussian& z, int bits) {
  const Ball scale = sqrt(z.variance);
  Standardised f(model, z.mean, scale, bits);
  bool is_converged = true;
  const auto value_of = [&](const Integral& integral) {
    is_converged = is_converged && integral.is_converged;
    return integral.value;
  };
  std::optional<StandardMoments> sums = trapezoid_moments(f);
  if (!sums) {
    sums = {f.parity() < 0 ? 0 : value_of(integrate(f, 0)), f.parity() > 0 ? 0 : value_of(integrate(f, 1)),
            value_of(integrate_product(f, f))};
  }
  if (f.parity() != 0) (f.parity() < 0 ? sums->mean : sums->first) = Ball::zero(bits);
  const Ball variance = sums->square - sums->mean * sums->mean;
  return {sums->mean, sums->first / scale, variance, variance - sums->first * sums->first, is_converged};
}

/// For a variance in range at which f is square-integrable.
Moments by_best_method(const ActivationModel& model, const Gaussian& z, int bits) {
  const int working_bits = bits + cancelling_bits(z.variance);
  const Gaussian at_bits = {within_range(z.mean).at_bits(working_bits), z.variance.at_bits(working_bits)};
  std::optional<RawMoments> raw = closed_form(model, at_bits.mean, at_bits.variance);
  if (!raw) raw = small_scale_moments(model, at_bits.mean, at_bits.variance);
  return raw ? from_raw(*raw, at_bits.variance, z.mean.is_zero() ? model.structure.parity() : 0)
             : by_quadrature(model, at_bits, bits);
}

/// A bound on the root mean square of f(m + sN) - f(m' + s'N), between the centres of the balls and any of their
/// points, for a continuous f. The mean value theorem bounds it by f' (dm + ds |N|), and in the tails |N| <= (1 + |m|)
/// (1 + |x|) / s.
Ball movement(const ActivationModel& model, const Ball& mean, const Ball& scale) {
  constexpr int negligible_bits = 32;
  const long reach = std::lround(std::sqrt(3 * (negligible_bits - std::min(log(scale).approximate(), 0.0) * 2)));
  const Ball bulk = mean.at_bits(Ball::default_bits).widened(scale * reach);
  const Ball slope = Evaluator<Ball>(model.expression, model.constant_bits)(model.slope, bulk);
  Growth weighted = *model.slope_growth;
  weighted.power += 1;
  return magnitude_bound(slope) * (mean.radius() + scale.radius()) +
         weighted.tail_norm(mean, scale, reach) * (mean.radius() + scale.radius() * (1 + abs(mean)) / scale);
}

/// At a small variance, Var f is a small difference, which would magnify the radii of the input at each layer of a
/// network. So the integrals are taken at the centres. The mean, E[N F] and the roots of the variance and the residual
/// are all seminorms or functionals of norm 1, and so move by no more than F does.
std::optional<Moments> from_centres(const ActivationModel& model, const Gaussian& z, int bits) {
  constexpr int least_cancelling_bits = 24;  // a variance of 2^-8
  const int cancelling = cancelling_bits(z.variance);
  const bool is_sharp = z.mean.is_exact() && z.variance.accurate_bits() > bits + cancelling - least_cancelling_bits;
  if (cancelling < least_cancelling_bits || is_sharp || model.may_jump || !model.slope_growth) return std::nullopt;
  const Ball scale = sqrt(z.variance);
  const Ball distance = movement(model, z.mean, scale);
  if (!distance.is_positive()) return std::nullopt;
  const Ball centre = scale.midpoint().at_bits(scale.bits() + bits + cancelling);
  Moments result = by_best_method(model, {z.mean.midpoint(), centre * centre}, bits + std::min(cancelling / 3, bits));
  const auto moved = [&](const Ball& square) {
    return square.widened(distance * (2 * square.map(arb_sqrtpos) + distance));
  };
  const int parity = z.mean.is_zero() ? model.structure.parity() : 0;
  if (parity >= 0) result.mean = result.mean.widened(distance);
  if (parity <= 0) result.slope = (result.slope * centre).widened(distance) / scale;
  result.variance = moved(result.variance);
  result.residual = moved(result.residual);
  return result;
}

bool is_moderate(const Ball& x) {
  return x.is_finite() && arf_cmpabs_2exp_si(arb_midref(x.get()), exponent_limit) < 0 &&
         mag_cmp_2exp_si(arb_radref(x.get()), exponent_limit) < 0;
}

}  // namespace

Ball within_range(Ball x) {
  if (!is_moderate(x)) return Ball::indeterminate();
  if (x.is_zero() || arf_cmpabs_2exp_si(arb_midref(x.get()), -exponent_limit) >= 0) return x;
  return Ball::zero(x.bits()).widened(ldexp(Ball(1), -exponent_limit)).widened(x);
}

void require_square_integrable(const ActivationModel& model, const Ball& variance) {
  if (model.growth.is_square_integrable(variance)) return;
  throw InputError(ActivationModel::describe(model.text) +
                   " could not be proved square-integrable at this scale: it may grow as fast as exp(x^2 / (4 s^2))");
}

Moments enclose_moments(const ActivationModel& model, const Gaussian& z, int bits) {
  Moments result;
  if (!is_moderate(z.mean)) return result;
  if (z.variance.is_zero()) return {Evaluator<Ball>(model.expression, bits)(model.root, z.mean.at_bits(bits)), 0, 0, 0};
  // A ball that is too wide says nothing against the input, and more bits may narrow it.
  if (!within_range(z.variance).is_positive() || z.variance.accurate_bits() < 2) return result;
  require_square_integrable(model, z.variance.midpoint() - z.variance.radius());
  if (!model.growth.is_square_integrable(z.variance)) return result;

  const Structure& structure = model.structure;
  const std::optional<Moments> moved = from_centres(model, z, bits);
  result = moved ? *moved : by_best_method(model, z, bits);
  if (structure.is_affine) {
    result.slope = structure.algebra.enclose_coefficient(structure.pieces.front().sides[0].value, 1, bits);
    result.variance = result.slope * result.slope * z.variance;
    result.residual = Ball::zero(bits);
  }
  return result;
}

Integral enclose_mean(const ActivationModel& model, const Ball& mean, const Ball& scale, const Standardised& whole) {
  if (model.structure.is_elementary) return {elementary_mean(model.structure, mean, scale * scale)};
  Standardised f(model, mean, scale, whole.goal(), whole.size());
  const std::optional<StandardMoments> sums = trapezoid_moments(f);
  return sums ? Integral{sums->mean} : integrate(f, 0);
}

}  // namespace rmtcert::detail::activation
