#include "activation/moments.hpp"

#include "activation/closed_forms.hpp"
#include "activation/quadrature.hpp"
#include "activation/small_scale.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr long exponent_limit = 1L << 21;
/// Quadrature at this precision can take long enough to be worth reporting.
constexpr int slow_bits = 1024;

RawMoments by_quadrature(const ActivationModel& model, const Gaussian& z, int bits, Moments& report) {
  const Ball scale = sqrt(z.variance);
  Standardised f(model, z.mean, scale, bits);
  const bool is_centred = z.mean.is_zero();
  const auto progress = [bits](std::size_t done) {
    if (bits >= slow_bits) report_progress("integrating the activation", done, 3);
  };
  progress(0);
  const Integral mean = is_centred && model.structure.is_odd ? Integral() : integrate(f, 0);
  progress(1);
  const Integral first = is_centred && model.structure.is_even ? Integral() : integrate(f, 1);
  progress(2);
  const Integral square = integrate_product(f, f);
  progress(3);
  report.is_converged = mean.is_converged && first.is_converged && square.is_converged;
  report.is_capped = bits > f.goal();
  return {mean.value, first.value * scale, square.value};
}

bool is_moderate(const Ball& x) { return is_less(abs(x), ldexp(Ball(1), exponent_limit)) == Truth::yes; }

}  // namespace

Ball within_range(const Ball& x) {
  if (!is_moderate(x)) return Ball::indeterminate();
  const Ball least = ldexp(Ball(1), -exponent_limit);
  const bool is_tiny = !x.is_zero() && is_less(abs(x.midpoint()), least) == Truth::yes;
  return is_tiny ? Ball::zero(x.bits()).widened(least).widened(x) : x;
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

  const int working_bits = bits + cancelling_bits(z.variance);
  const Gaussian at_bits = {within_range(z.mean).at_bits(working_bits), z.variance.at_bits(working_bits)};
  std::optional<RawMoments> raw = closed_form(model, at_bits.mean, at_bits.variance);
  if (!raw) raw = small_scale_moments(model, at_bits.mean, at_bits.variance);
  if (!raw) raw = by_quadrature(model, at_bits, bits, result);
  const Structure& structure = model.structure;
  result.mean = z.mean.is_zero() && structure.is_odd ? Ball::zero(bits) : raw->mean;
  result.slope = z.mean.is_zero() && structure.is_even ? Ball::zero(bits) : raw->first / at_bits.variance;
  result.variance = raw->square - result.mean * result.mean;
  result.residual = result.variance - result.slope * result.slope * at_bits.variance;
  if (structure.is_affine) {
    result.slope = structure.algebra.enclose_coefficient(structure.pieces.front().sides[0].value, 1, bits);
    result.variance = result.slope * result.slope * at_bits.variance;
    result.residual = Ball::zero(bits);
  }
  return result;
}

}  // namespace rmtcert::detail::activation
