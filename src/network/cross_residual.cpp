#include "network/cross_residual.hpp"

#include <algorithm>
#include <cmath>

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

/// Mehler's series up to term `count`. By Cauchy-Schwarz, the later terms sum to at most |rho|^(count + 1) times
/// `rest`, the root of the product of the two sums of later squares, which Parseval's identity gives.
struct PartialSum {
  Ball sum;
  Ball rest;
  Ball tail;
  bool is_converged = true;
};

PartialSum partial_sum(const HermiteCoefficients& a, const HermiteCoefficients& b, Ball first_rest, Ball second_rest,
                       const Ball& correlation) {
  Ball sum;
  Ball power = correlation * correlation;
  for (std::size_t k = 2; k < a.values.size(); ++k, power *= correlation) {
    sum += power * a.values[k] * b.values[k];
    first_rest -= a.values[k] * a.values[k];
    second_rest -= b.values[k] * b.values[k];
  }
  const Ball rest = root(first_rest) * root(second_rest);
  return {sum, rest, abs(power) * rest, a.is_converged && b.is_converged};
}

/// An estimate of the logarithm of the largest magnitude in a ball.
double log_size(const Ball& x) { return log(abs(x.midpoint()) + x.radius()).approximate(); }

Integral by_series(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  activation::Standardised first = f.standardised(bits);
  activation::Standardised second = g.standardised(bits);
  const Ball size = first.size() * second.size();
  const Ball tolerance = ldexp(size, 12 - first.goal());
  // Only the effort rests on this guess: that `rest` falls like exp(-decay sqrt(count)).
  const auto predict = [&, rate = -log_size(correlation)](long count, double decay) {
    while (count < max_terms && rate * static_cast<double>(count) + decay * std::sqrt(count) < 0.7 * first.goal())
      ++count;
    return count;
  };
  const long enough = predict(2, 0);
  for (long count = enough <= 128 ? enough : 48;;) {
    const PartialSum part = partial_sum(hermite_coefficients(first, count), hermite_coefficients(second, count),
                                        f.moments.residual, g.moments.residual, correlation);
    const bool is_small = is_less(part.tail, tolerance) == Truth::yes;
    if (is_small || count >= enough || !part.is_converged) {
      return {part.sum.widened(part.tail), part.is_converged && (is_small || enough < max_terms)};
    }
    const long guess = predict(count + count / 2, -log_size(part.rest / size) / std::sqrt(count));
    count = std::min({enough, guess, 8 * count});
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
  Integral series = by_series(f, g, correlation, std::max(bits - 24, 3 * bits / 4));
  if (!series.is_converged && correlation.is_nonzero()) {
    series.value = intersection(series.value, near_unit_correlation(f, g, correlation, bits).value);
  }
  return series;
}

}  // namespace rmtcert::detail::network
