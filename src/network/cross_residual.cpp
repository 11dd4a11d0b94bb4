#include "network/cross_residual.hpp"

#include <algorithm>
#include <cmath>

#include "activation/trapezoid.hpp"
#include "network/hermite.hpp"
#include "network/nested_integral.hpp"
#include "network/piecewise_linear.hpp"
#include "numeric/ball_bounds.hpp"

namespace rmtcert::detail::network {
namespace {

using activation::Standardised;

/// Measured: the terms of Mehler's series that cost as much as a nested integral, where the inner one has a closed form
/// and where it has none.
constexpr double max_terms_beside_closed_form = 256;
constexpr double max_terms = 1024;

/// The root of a number that is not negative, though its ball may reach below zero.
Ball root(const Ball& x) { return x.map(arb_sqrtpos); }

/// What E[F(X) G(Y)] holds beside R(rho).
Ball affine_part(const Neuron& f, const Neuron& g, const Ball& correlation) {
  return f.moments.mean * g.moments.mean + correlation * f.moments.slope * f.scale() * g.moments.slope * g.scale();
}

/// A bound on the root mean square of F(X) - F(Y) at correlation 1 - gap, for a function with jumps. Where X and Y lie
/// in one stretch, the slope bounds the difference. Otherwise one of them is in a tail or a gap between stretches, or
/// they straddle the end of a stretch, which has probability acos(1 - gap) / pi <= sqrt(gap) / 2 at most.
Ball difference_across_jumps(const Neuron& neuron, const Ball& gap, int bits) {
  const Standardised f = neuron.standardised(bits);
  const Ball farthest = abs(neuron.input.mean) + neuron.scale() * Ball(f.reach(), bits);
  const Ball largest = neuron.model->growth.bound(farthest);
  Rational uncovered = 2 * f.reach();
  for (const activation::Stretch& stretch : f.partition().stretches) uncovered -= stretch.upper - stretch.lower;
  const Ball apart = Ball(uncovered, bits) + root(gap) * f.partition().stretches.size();
  return neuron.model->slope_growth->bound(farthest) * neuron.scale() * root(2 * gap) + 2 * largest * root(apart) +
         2 * (f.tail_norm(f.reach()) + largest * activation::normal_tail_norm(f.reach()));
}

/// An upper bound on the root of the sum over k >= 2 of f_k^2 (1 - r^k), where gap = 1 - r is in [0, 1]. The sum is at
/// most half the mean square of F(X) - F(Y). For a continuous F it is at most gap E F'(N)^2, since 1 - r^k <= k gap.
Ball decorrelation(const Neuron& f, const Ball& gap, int bits) {
  if (gap.is_zero()) return gap;
  if (f.model->structure.is_piecewise_linear) return piecewise_linear_decorrelation(f, gap);
  Ball bound = Ball::indeterminate();
  if (f.model->slope_growth) {
    bound = f.model->may_jump ? difference_across_jumps(f, gap, bits)
                              : f.model->slope_growth->norm(f.input.mean, f.scale()) * f.scale() * root(gap);
  }
  return is_less(bound, root(f.moments.residual)) == Truth::yes ? bound : root(f.moments.residual);
}

/// A single integral gives R(+-1), and the Cauchy-Schwarz inequality bounds the distance to R(rho).
Integral near_unit_correlation(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  const int direction = correlation.is_positive() ? 1 : -1;
  Standardised first = f.standardised(bits);
  Standardised second = g.standardised(bits, direction);
  const Integral product = integrate_product(first, second);
  const Ball gap = 1 - abs(correlation);
  const Ball distance = decorrelation(f, gap, bits) * decorrelation(g, gap, bits);
  return {(product.value - affine_part(f, g, direction)).widened(distance), product.is_converged};
}

/// By Cauchy-Schwarz, the terms of Mehler's series after the first `count` sum to at most |rho|^(count + 1) `largest`.
Integral by_series(Standardised& f, Standardised& g, const Ball& correlation, long count, const Ball& largest) {
  const HermiteCoefficients a = hermite_coefficients(f, count);
  const HermiteCoefficients b = hermite_coefficients(g, count);
  Ball sum;
  Ball power = correlation * correlation;
  for (long k = 2; k <= count; ++k, power *= correlation) sum += power * a.values[k] * b.values[k];
  return {sum.widened(power * largest), a.is_converged && b.is_converged};
}

/// R(rho) for an exact rho in (-1, 1). `largest` bounds the sum of |f_k g_k| over k >= 2.
Integral at_correlation(const Neuron& f, const Neuron& g, const Ball& rho, const Ball& largest, int bits) {
  const int direction = rho.is_negative() ? -1 : 1;
  Standardised first = f.standardised(bits);
  Standardised second = g.standardised(bits, direction);
  const double terms = mehler_terms(rho, bits);
  if (const std::optional<Ball> product = trapezoid_product(first, second, abs(rho))) {
    return {*product - affine_part(f, g, rho)};
  }
  const bool has_closed_form = f.model->structure.is_elementary || g.model->structure.is_elementary;
  if (terms <= (has_closed_form ? max_terms_beside_closed_form : max_terms)) {
    return by_series(first, second, abs(rho), std::max(std::lround(terms), 1L), largest);
  }
  const Integral product = nested_product(f, g, rho, bits);
  return {product.value - affine_part(f, g, rho), product.is_converged};
}

/// A bound on |R'(r)| <= the sum of k r^(k-1) |f_k g_k|, where gap = 1 - r is positive. For k >= 2, k r^(k-1) gap is at
/// most 2 r and at most 1 - r^k. The second bound costs more, and is the better only for a small gap.
Ball slope_bound(const Neuron& f, const Neuron& g, const Ball& gap, const Ball& largest, int bits) {
  const Ball plain = 2 * (1 - gap) * largest;
  if (is_less(gap, Ball(Rational(1, 256), bits)) != Truth::yes) return plain / gap;
  return min(plain, decorrelation(f, gap, bits) * decorrelation(g, gap, bits)) / gap;
}

/// From k = 2 on, one has only odd coefficients and the other only even ones.
bool have_opposite_parity(const Neuron& f, const Neuron& g) {
  const activation::Structure& first = f.model->structure;
  const activation::Structure& second = g.model->structure;
  return f.input.mean.is_zero() && g.input.mean.is_zero() &&
         ((first.has_constant_even_part && second.has_linear_odd_part) ||
          (first.has_linear_odd_part && second.has_constant_even_part));
}

}  // namespace

Integral cross_residual(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  if (f.moments.residual.is_zero() || g.moments.residual.is_zero() || correlation.is_zero()) return {};
  if (!f.moments.residual.is_finite() || !g.moments.residual.is_finite()) return {Ball::indeterminate()};
  if (have_opposite_parity(f, g)) return {};
  if (is_less(correlation.radius(), Ball(Rational(1, 4), 8)) != Truth::yes) return {Ball::indeterminate()};

  const Ball largest = root(f.moments.residual) * root(g.moments.residual);
  const Ball whole = correlation * correlation * largest;
  if (is_less(whole, ldexp(root(f.moments.variance * g.moments.variance), -bits)) == Truth::yes) {
    return {Ball().widened(whole)};
  }
  const Ball gap = 1 - abs(correlation);
  if (!gap.is_positive()) return near_unit_correlation(f, g, correlation, bits);
  if (f.model->structure.is_piecewise_linear && g.model->structure.is_piecewise_linear) {
    return piecewise_linear_residual(f, g, correlation, bits);
  }
  if (is_less(gap, ldexp(Ball(1), -bits)) == Truth::yes) return near_unit_correlation(f, g, correlation, bits);
  // The methods would magnify the radius of rho, so they get its centre.
  const Integral centre = at_correlation(f, g, correlation.midpoint(), largest, bits);
  return {centre.value.widened(correlation.radius() * slope_bound(f, g, gap, largest, bits)), centre.is_converged};
}

}  // namespace rmtcert::detail::network
