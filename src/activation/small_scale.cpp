#include "activation/small_scale.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "activation/partition.hpp"
#include "expression/evaluator.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr int taylor_bound_bits = 128;
/// The variance must be below 2^-least_smallness.
constexpr long least_smallness = 128;
constexpr long max_taylor_terms = 256;

/// About log2(1 / x).
long smallness(const Ball& x) { return -arf_abs_bound_lt_2exp_si(arb_midref(x.get())); }

/// The branches of f throughout an open interval, if it is proved to hold no kink.
std::optional<Branches> branches_on(const ActivationModel& model, const Rational& lower, const Rational& upper) {
  const std::vector<Stretch> found = partition(model, lower, upper, (upper - lower) / 4, taylor_bound_bits).stretches;
  if (found.size() != 1 || found[0].lower != lower || found[0].upper != upper) return std::nullopt;
  return found[0].branches;
}

/// The discrete Fourier transform of the values of a real function at the n-th roots of unity. Its entry k is the
/// sum of the Taylor coefficients k, k + n, k + 2 n, ...
template <class Function>
std::vector<Ball> aliased_coefficients(Function function, long count, int bits) {
  std::vector<ComplexBall> roots;
  for (long j = 0; j < count; ++j) roots.push_back(ComplexBall(Ball(Rational(2 * j, count), bits)).map(acb_exp_pi_i));
  std::vector<Ball> coefficients(count, Ball::zero(bits));
  for (long j = 0; j < count; ++j) {
    check_interrupt();
    const ComplexBall value = function(roots[j]) / Ball(count);
    for (long k = 0; k < count; ++k) coefficients[k] += (value * conj(roots[j * k % count])).real();
  }
  return coefficients;
}

/// E[P(N); N > 0], E[N P(N); N > 0] and E[P(N)^2; N > 0].
RawMoments half_line_moments(const std::vector<Ball>& p, int bits) {
  std::vector<Ball> powers = {Ball(Rational(1, 2), bits), 1 / sqrt(2 * Ball::pi(bits))};
  for (std::size_t k = 2; k < 2 * p.size(); ++k) powers.push_back(powers[k - 2] * (k - 1));
  RawMoments total;
  for (std::size_t j = 0; j < p.size(); ++j) {
    check_interrupt();
    total.mean += p[j] * powers[j];
    total.first += p[j] * powers[j + 1];
    for (std::size_t k = 0; k < p.size(); ++k) total.square += p[j] * p[k] * powers[j + k];
  }
  return total;
}

}  // namespace

int cancelling_bits(const Ball& variance) {
  return static_cast<int>(3 * std::clamp(smallness(variance), 0L, 1L << 17));
}

std::optional<RawMoments> small_scale_moments(const ActivationModel& model, const Ball& mean, const Ball& variance) {
  if (!variance.is_positive() || smallness(variance) < least_smallness) return std::nullopt;
  const int bits = variance.bits();
  const long radius_bits = smallness(variance) / 4;  // R and q are each about the root of the scale
  const long count = bits / (radius_bits - 6) + 2;
  const Rational radius = ldexp(Rational(1), -radius_bits);
  const Rational reach = 4 * std::lround(std::sqrt(bits)) + 64;
  const Ball scale = sqrt(variance);
  const Ball q = ldexp(scale, radius_bits).at_bits(taylor_bound_bits);
  if (count > max_taylor_terms || is_less(2 * q * Ball(reach, taylor_bound_bits), 1) != Truth::yes) return std::nullopt;

  const auto power = [count](const Ball& x) { return enclose_operation(Op::power, count, x); };
  const Ball disc = Ball().widened(Ball(radius, taylor_bound_bits));
  Evaluator<ComplexBall> evaluate(model.expression, bits);
  RawMoments total;
  Ball largest;
  for (const int side : {1, -1}) {
    const std::optional<Branches> branches =
        branches_on(model, mean.lower() - (side < 0 ? radius : 0), mean.upper() + (side > 0 ? radius : 0));
    if (!branches) return std::nullopt;
    const Ball bound = abs(evaluate(model.root, ComplexBall(mean + disc, disc), *branches));
    if (!bound.is_finite()) return std::nullopt;
    largest = max(largest, bound);

    const auto f = [&](const ComplexBall& t) { return evaluate(model.root, t * (side * scale) + mean, *branches); };
    std::vector<Ball> taylor = aliased_coefficients(f, count, bits);
    for (Ball& coefficient : taylor) coefficient = coefficient.widened(2 * bound * power(q));
    const RawMoments half = half_line_moments(taylor, bits);
    total = {total.mean + half.mean, total.first + side * half.first, total.square + half.square};
  }
  const Ball error = 2 * largest * power(2 * q * sqrt(Ball(count))) + model.growth.tail_norm(mean, scale, reach);
  if (!error.is_finite()) return std::nullopt;
  const Ball norm = total.square.map(arb_sqrtpos);
  return RawMoments{total.mean.widened(error), total.first.widened(error) * scale,
                    total.square.widened(error * (2 * norm + error))};
}

}  // namespace rmtcert::detail::activation
