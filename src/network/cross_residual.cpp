#include "network/cross_residual.hpp"

#include "network/hermite.hpp"
#include "network/piecewise_linear.hpp"

namespace rmtcert::detail::network {
namespace {

constexpr long max_terms = 4096;

/// The root of a number that is not negative, though its ball may reach below zero.
Ball root(const Ball& x) { return x.map(arb_sqrtpos); }

/// An upper bound on the root of the sum over k >= 2 of f_k^2 (1 - r^k), where gap = 1 - r is in [0, 1]. Since
/// 1 - r^k <= k gap, the sum is at most gap E F'(N)^2.
Ball decorrelation(const Neuron& f, const Ball& gap) {
  if (f.model->structure.is_piecewise_linear) return piecewise_linear_decorrelation(f, gap);
  for (long reach = 4; f.model->slope_growth && reach <= 1L << 15; reach *= 2) {
    const activation::Growth& slope = *f.model->slope_growth;
    const Ball norm =
        slope.bound(abs(f.input.mean) + f.scale() * reach) + slope.tail_norm(f.input.mean, f.scale(), reach);
    if (norm.is_finite()) return norm * f.scale() * root(gap);
  }
  return gap.is_zero() ? gap : root(f.moments.residual);
}

/// A single integral gives R(+-1), and the Cauchy-Schwarz inequality bounds the distance to R(rho).
Integral near_unit_correlation(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  const int direction = correlation.is_positive() ? 1 : -1;
  activation::Standardised first = f.standardised(bits);
  activation::Standardised second = g.standardised(bits, direction);
  const Integral product = integrate_product(first, second);
  const Ball affine =
      f.moments.mean * g.moments.mean + direction * f.moments.slope * f.scale() * g.moments.slope * g.scale();
  const Ball gap = 1 - abs(correlation);
  return {(product.value - affine).widened(decorrelation(f, gap) * decorrelation(g, gap)), product.is_converged};
}

/// Mehler's series. By Cauchy-Schwarz, the terms beyond K sum to at most |rho|^(K+1) times the root of the product
/// of the two sums of squares beyond K, which Parseval's identity gives.
Integral by_series(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  activation::Standardised first = f.standardised(bits);
  activation::Standardised second = g.standardised(bits);
  const Ball tolerance = ldexp(first.size() * second.size(), 12 - first.goal());
  const double by_correlation = -bits * 0.6932 / log(abs(correlation.midpoint()) + correlation.radius()).approximate();
  const long enough =
      by_correlation > 0 && by_correlation < max_terms ? static_cast<long>(by_correlation) + 2 : max_terms;
  for (long count = enough <= 160 ? enough : 64;; count = std::min(enough, 3 * count)) {
    const HermiteCoefficients a = hermite_coefficients(first, count);
    const HermiteCoefficients b = hermite_coefficients(second, count);
    Ball sum;
    Ball power = correlation * correlation;
    Ball first_rest = f.moments.residual;
    Ball second_rest = g.moments.residual;
    for (long k = 2; k <= count; ++k, power *= correlation) {
      sum += power * a.values[k] * b.values[k];
      first_rest -= a.values[k] * a.values[k];
      second_rest -= b.values[k] * b.values[k];
    }
    const Ball tail = abs(power) * root(first_rest) * root(second_rest);
    const bool is_small = is_less(tail, tolerance) == Truth::yes;
    const bool is_converged = a.is_converged && b.is_converged;
    if (is_small || count == enough || !is_converged) {
      return {sum.widened(tail), is_converged && (is_small || enough < max_terms)};
    }
  }
}

bool have_opposite_parity(const Neuron& f, const Neuron& g) {
  const activation::Structure& first = f.model->structure;
  const activation::Structure& second = g.model->structure;
  return f.input.mean.is_zero() && g.input.mean.is_zero() &&
         ((first.is_odd && second.is_even) || (first.is_even && second.is_odd));
}

}  // namespace

Integral cross_residual(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  if (f.moments.residual.is_zero() || g.moments.residual.is_zero() || correlation.is_zero()) return {};
  if (!f.moments.residual.is_finite() || !g.moments.residual.is_finite()) return {Ball::indeterminate()};
  if (have_opposite_parity(f, g)) return {};
  if (is_less(correlation.radius(), Ball(Rational(1, 4), 8)) != Truth::yes) return {Ball::indeterminate()};

  const Ball gap = 1 - abs(correlation);
  if (!gap.is_positive()) return near_unit_correlation(f, g, correlation, bits);
  if (f.model->structure.is_piecewise_linear && g.model->structure.is_piecewise_linear) {
    return piecewise_linear_residual(f, g, correlation, bits);
  }
  // The series costs the cube of its goal, and callers ask for more bits than their digits need.
  Integral series = by_series(f, g, correlation, std::max(bits - 56, 2 * bits / 3));
  if (!series.is_converged && correlation.is_nonzero()) {
    series.value = intersection(series.value, near_unit_correlation(f, g, correlation, bits).value);
  }
  return series;
}

}  // namespace rmtcert::detail::network
