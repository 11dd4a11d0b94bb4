#include "network/piecewise_linear.hpp"

#include <array>
#include <cmath>

#include "network/hermite.hpp"
#include "network/linear_pieces.hpp"
#include "network/normal_tail.hpp"
#include "numeric/ball_bounds.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::network {
namespace {

using activation::normal_density;

/// ramp max(t - place, 0) + step [t > place]
struct Break {
  Ball place;
  Ball ramp;
  Ball step;
};

std::vector<Break> breaks_of(const Neuron& f) {
  const Ball scale = f.scale();
  std::vector<Break> breaks;
  for (const auto& [point, bend, jump] : kinks_of(f.model->structure, scale.bits()))
    breaks.push_back({(point - f.input.mean) / scale, bend * scale, jump});
  return breaks;
}

/// Pearson's tetrachoric series: Mehler's for two steps, whose Hermite coefficients are density(h) He_(n-1)(h) /
/// sqrt(n!). Their squares sum to a variance, which is at most exp(-h^2 / 2), so Cauchy-Schwarz bounds the rest.
Ball tetrachoric_series(const Ball& h, const Ball& k, const Ball& rho, long terms) {
  std::array<Ball, 2> at_h = {0, 1};  // He_(n-2) and He_(n-1)
  std::array<Ball, 2> at_k = at_h;
  Ball sum;
  Ball weight = 1;  // rho^n / n!
  for (long n = 1; n <= terms; ++n) {
    check_interrupt();
    weight = weight * rho / n;
    sum += weight * at_h[1] * at_k[1];
    at_h = {at_h[1], h * at_h[1] - (n - 1) * at_h[0]};
    at_k = {at_k[1], k * at_k[1] - (n - 1) * at_k[0]};
  }
  const Ball rest = pow(magnitude_bound(rho), Ball(terms + 1)) * exp(-(h * h + k * k) / 4);
  return (sum * normal_density(h) * normal_density(k)).widened(rest);
}

/// The covariance of [X > h] and [Y > k]. By Sheppard's formula it is the integral over angles from 0 to asin(rho) of
/// exp(-(h^2 + k^2 - 2 h k sin) / (2 cos^2)) / (2 pi).
Integral step_covariance(const Ball& h, const Ball& k, const Ball& rho, int bits) {
  const Ball angle = rho.map(arb_asin);
  const Ball factor = angle / ldexp(Ball::pi(bits), 1);
  if (h.is_zero() && k.is_zero()) return {factor};
  // The radii of the recurrence grow like exp(|h| sqrt(n)), so the series suits a correlation that is not high.
  if (const double terms = mehler_terms(rho, bits); terms <= bits) {
    return {tetrachoric_series(h, k, rho, std::lround(terms))};
  }
  // With the common factor 1 - |sin| taken out, the exponent stays narrow as |rho| nears 1.
  const int direction = rho.is_negative() ? -1 : 1;
  const Ball mirrored = direction * k;
  const Ball spread = ldexp((h - mirrored) * (h - mirrored), -1);
  const auto integrand = [&](const ComplexBall& u) {
    const ComplexBall theta = u * (direction * angle);
    const ComplexBall cosine = theta.map(acb_cos);
    return (-(spread / (cosine * cosine) + h * mirrored / (theta.map(acb_sin) + 1))).map(acb_exp);
  };
  const Integral mean = activation::integrate_unit_interval(integrand, exp(-(h * h + k * k) / 4), bits);
  return {mean.value * factor, mean.is_converged};
}

/// R(rho) for two breaks.
Integral break_residual(const Break& a, const Break& b, const Ball& rho, int bits) {
  const Ball& h = a.place;
  const Ball& k = b.place;
  const Ball c = sqrt((1 - rho) * (1 + rho));
  const auto [density_h, beyond_h] = normal_tail(h);
  const auto [density_k, beyond_k] = normal_tail(k);
  const NormalTail<Ball> given_h = normal_tail((k - rho * h) / c);
  const Integral covariance = step_covariance(h, k, rho, bits);
  const Ball orthant = covariance.value + beyond_h * beyond_k;
  const Ball edge_h = density_h * given_h.beyond;  // the mass on the line X = h, where Y > k
  const Ball edge_k = density_k * normal_tail((h - rho * k) / c).beyond;

  const Ball ramp_ramp = (rho + h * k) * orthant - k * edge_h - h * edge_k + c * density_h * given_h.density;
  const Ball ramp_step = edge_h + rho * edge_k - h * orthant;
  const Ball step_ramp = edge_k + rho * edge_h - k * orthant;
  const Ball product =
      a.ramp * (b.ramp * ramp_ramp + b.step * ramp_step) + a.step * (b.ramp * step_ramp + b.step * orthant);

  const Ball mean_a = a.ramp * (density_h - h * beyond_h) + a.step * beyond_h;
  const Ball mean_b = b.ramp * (density_k - k * beyond_k) + b.step * beyond_k;
  const Ball slope_a = a.ramp * beyond_h + a.step * density_h;
  const Ball slope_b = b.ramp * beyond_k + b.step * density_k;
  return {product - mean_a * mean_b - rho * slope_a * slope_b, covariance.is_converged};
}

}  // namespace

Integral piecewise_linear_residual(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  Integral total;
  const std::vector<Break> others = breaks_of(g);
  for (const Break& first : breaks_of(f)) {
    for (const Break& second : others) {
      const Integral part = break_residual(first, second, correlation, bits);
      total = {total.value + part.value, total.is_converged && part.is_converged};
    }
  }
  return total;
}

// The sum is a squared seminorm. For a ramp it is at most gap, as its slope is at most 1. For a step it is at most
// P(X > h > Y) <= acos(r) / (2 pi) <= sqrt(gap) / 4.
Ball piecewise_linear_decorrelation(const Neuron& f, const Ball& gap) {
  const Ball root = gap.map(arb_sqrtpos);
  Ball total;
  for (const Break& each : breaks_of(f)) total += abs(each.ramp) * root + abs(each.step) * root.map(arb_sqrtpos) / 2;
  return total;
}

}  // namespace rmtcert::detail::network
