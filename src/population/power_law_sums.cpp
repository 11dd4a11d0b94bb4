#include "population/power_law_sums.hpp"

#include "numeric/ball_bounds.hpp"
#include "numeric/supervision.hpp"
#include "population/ball_vector.hpp"

#include RMTCERT_ARB(arb_poly.h)

namespace rmtcert::detail {
namespace {

/// max(1, |A|), rounded up. f is analytic within x / (2 steepness) of x.
long steepness_of(const Rational& exponent) { return std::max(1L, ceil(abs(exponent)).to_long()); }

/// The integral of t^(alpha - 1) (1 - t)^(beta - 1) from a to b, where 0 <= a <= b <= 1/2, by the binomial series.
Ball integrate_beta(const Rational& alpha, const Rational& beta, const Ball& a, const Ball& b, int bits) {
  if ((b - a).is_zero()) return {};
  if (a.is_zero() && alpha.sign() <= 0) return Ball::indeterminate();
  // From here on the terms' bounds fall by 3/4 or more a step, and alpha + m >= 1.
  const long settled = ceil(std::max(2 * abs(beta), 1 - alpha)).to_long();
  const long logarithmic = alpha.is_integer() ? -alpha.to_long() : -1;
  const Ball shift(beta, bits);
  Ball power(alpha, bits);
  Ball at_a = a.is_zero() ? a : rational_power(a, alpha);
  Ball at_b = rational_power(b, alpha);
  Ball coefficient = 1;
  Ball sum;
  for (long m = 0;; ++m) {
    constexpr long test_every = 8;  // the test costs as much as a term
    if (m >= settled && m % test_every == 0) {
      check_interrupt();
      const Ball tail = 4 * magnitude_bound(coefficient * at_b);
      if (is_less(magnitude_bound(sum), ldexp(tail, bits)) != Truth::yes) return sum.widened(tail);
    }
    sum += coefficient * (m == logarithmic ? log(b / a) : (at_b - at_a) / power);
    const Ball next(m + 1);
    coefficient *= (next - shift) / next;
    power += 1;
    at_a *= a;
    at_b *= b;
  }
}

/// The integral of u^(c - 1) / (u + kappa)^k from `low` to `high`.
Ball integrate_in_eigenvalue(const Rational& c, int k, const Ball& low, const Ball& high, const Ball& given_kappa) {
  // The series alternate, and lose under 2 bits for each unit of |c|.
  const int bits = given_kappa.bits() + 2 * static_cast<int>(ceil(abs(c)).to_long()) + k;
  const Ball kappa = given_kappa.at_bits(bits);
  if (k == 0 || kappa.is_zero()) {
    const Rational power = c - k;
    if (low.is_zero())
      return power.sign() > 0 ? rational_power(high, power) / Ball(power, bits) : Ball::indeterminate();
    if (power.is_zero()) return log(high / low);
    return (rational_power(high, power) - rational_power(low, power)) / Ball(power, bits);
  }
  // With t = u / (u + kappa) it is a beta integral, which is taken from each end of [0, 1] to the middle.
  const auto up_to_half = [&](const Ball& part, const Ball& u) {
    const Ball half = ldexp(Ball(1), -1).at_bits(bits);
    const Ball t = part / (u + kappa);
    return is_less(t, half) == Truth::no ? half : (is_less(t, half) == Truth::yes ? t : hull(t, half));
  };
  return rational_power(kappa, c - k) *
         (integrate_beta(c, k - c, up_to_half(low, low), up_to_half(high, high), bits) +
          integrate_beta(k - c, c, up_to_half(kappa, high), up_to_half(kappa, low), bits));
}

/// The Taylor series of (x + h)^-power in h.
BallVector taylor_of_power(std::size_t x, const Rational& power, long length, int bits) {
  BallVector series(length);
  const Ball base(Rational(x), bits);
  Ball term = rational_power(base, -power);
  for (long r = 0; r < length; ++r) {
    arb_set(series[r], term.get());
    term *= Ball(-(power + r) / (r + 1), bits) / base;
  }
  return series;
}

/// Adds f(x) / 2 + side * the sum over m of B_2m f^(2m - 1)(x) / (2m)! to each sum. `weights` holds B_2m / 2m.
void add_end(std::vector<Ball>& sums, std::size_t x, int side, const std::vector<Ball>& weights, const PowerLaw& run,
             const Rational& decay, const Ball& kappa, const std::vector<Term>& terms) {
  const int bits = kappa.bits();
  const long length = 2 * std::ssize(weights);
  BallVector shifted = taylor_of_power(x, run.exponent, length, bits);
  arb_add(shifted[0], shifted[0], kappa.get(), bits);
  BallVector inverse(length);
  _arb_poly_inv_series(inverse[0], shifted[0], length, length, bits);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    check_interrupt();
    BallVector f = taylor_of_power(x, decay + terms[i].lambda_power * run.exponent, length, bits);
    BallVector product(length);
    for (int k = 0; k < terms[i].order; ++k) {
      _arb_poly_mullow(product[0], f[0], length, inverse[0], length, length, bits);
      _arb_vec_swap(f[0], product[0], length);
    }
    Ball corrections = Ball::zero(bits);
    for (long m = 0; m < std::ssize(weights); ++m) arb_addmul(corrections.get(), weights[m].get(), f[2 * m + 1], bits);
    arb_addmul(sums[i].get(), f[0], ldexp(Ball(1), -1).get(), bits);
    sums[i] += side * corrections;
  }
}

}  // namespace

std::optional<std::size_t> first_smooth_entry(const Rational& exponent, const Rational& decay, int bits) {
  constexpr long most_series_offset = 10'000;  // the beta series begin to fall after about |c| terms
  if (abs(decay - 1) > most_series_offset * abs(exponent)) return std::nullopt;
  // From here the remainder can reach 2^(-4 bits), and reaches 2^-bits with about bits / 7 corrections.
  return steepness_of(exponent) * bits;
}

std::vector<Ball> sum_power_law(const PowerLaw& run, const Rational& decay, const Ball& kappa,
                                const std::vector<Term>& terms) {
  const int bits = kappa.bits();
  const long steepness = steepness_of(run.exponent);
  const std::size_t first = run.begin + 1;

  // `lost` is |B_2M| / r^2M, where r is the least radius of the discs on which f is bounded.
  const Ball radius(Rational(first) / (2 * steepness), bits);
  std::vector<Ball> weights;
  Ball lost = 1;
  Ball radius_power = 1;
  while (std::ssize(weights) < bits && is_less(ldexp(lost, bits), 1) != Truth::yes) {
    check_interrupt();
    const std::size_t index = 2 * weights.size() + 2;
    Ball bernoulli = Ball::zero(bits);
    arb_bernoulli_ui(bernoulli.get(), index, bits);
    radius_power *= radius * radius;
    lost = magnitude_bound(bernoulli / radius_power);
    weights.push_back(bernoulli / Ball(index));
  }

  const auto eigenvalue = [&](std::size_t j) { return rational_power(Ball(Rational(j), bits), -run.exponent); };
  Ball high = eigenvalue(first);
  Ball low = run.end == PowerLaw::endless ? Ball() : eigenvalue(run.end);
  if (run.exponent.sign() < 0) std::swap(low, high);
  std::vector<Ball> sums;
  for (const Term& term : terms) {
    const Rational s = decay + term.lambda_power * run.exponent;
    const Ball integral =
        integrate_in_eigenvalue((s - 1) / run.exponent, term.order, low, high, kappa) / Ball(abs(run.exponent), bits);
    // On its disc, |f| is at most 2^growth times its value at the centre.
    const long growth = ceil(abs(s) / steepness).to_long() + 2L * term.order;
    sums.push_back(integral.at_bits(bits).widened(ldexp(lost * integral, growth)));
  }
  add_end(sums, first, -1, weights, run, decay, kappa, terms);
  if (run.end != PowerLaw::endless) add_end(sums, run.end, 1, weights, run, decay, kappa, terms);
  return sums;
}

}  // namespace rmtcert::detail
