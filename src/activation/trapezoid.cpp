#include "activation/trapezoid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "numeric/ball_bounds.hpp"
#include "numeric/ball_polynomial.hpp"
#include "numeric/slow_task.hpp"

namespace rmtcert::detail::activation {
namespace {

/// The bits by which the tails are smaller than they need be, so that a function may be larger in its strip than on
/// the real line.
constexpr int strip_margin_bits = 12;
/// The nodes times the bits of a convolution, which cannot be interrupted: about half a second.
constexpr double max_convolution_size = 8e6;
/// Each weight comes from the last by a product, which costs twice the logarithm of their number in bits.
constexpr int weight_guard_bits = 40;

Ball exactly(double x) { return Ball::from_double(x, Ball::default_bits); }

/// Rounded down to a few bits, so that halves and whole multiples are exact.
double shortened(double x) {
  const double unit = std::ldexp(1.0, std::ilogb(x) - 7);
  return std::floor(x / unit) * unit;
}

/// A bound on |F| where Re t is in [from, to] and |Im t| <= height; not finite unless F is proved analytic there. The
/// lower half follows by reflection. Every box stands on the real line, so that all continue one function.
Ball bound_in_strip(Standardised& f, double from, double to, double height, const Ball& ceiling) {
  const ComplexBall box(hull(exactly(from), exactly(to)), hull(0, exactly(height)));
  Ball bound = magnitude_bound(f(box, f.partition().stretches.front().branches));
  if (is_less(bound, ceiling) == Truth::yes) return bound;
  if (4 * (to - from) < height) return Ball::indeterminate();
  check_interrupt();
  const double middle = (from + to) / 2;
  bound = bound_in_strip(f, from, middle, height, ceiling);
  return bound.is_finite() ? max(bound, bound_in_strip(f, middle, to, height, ceiling)) : bound;
}

/// The rule, with its hypotheses proved for two functions.
struct Grid {
  double step = 0;
  long count = 0;  ///< n
  double height = 0;
  std::array<Ball, 2> largest;  ///< M

  [[nodiscard]] Ball end() const { return exactly(step) * (2 * count + 1) / 2; }

  /// The bound of the theorem for M = 1, with the standard density at the ends.
  [[nodiscard]] Ball error(const Ball& deviation) const {
    const Ball pi = Ball::pi(Ball::default_bits);
    const Ball a = exactly(height);
    const Ball h = exactly(step);
    const Ball variance = (deviation * deviation).at_bits(Ball::default_bits);
    if (is_less(a * h, 2 * pi * variance) != Truth::yes) return Ball::indeterminate();
    return 2 * exp(a * a / (2 * variance)) / (exp(2 * pi * a / h) - 1) + 4 * h * normal_density(end()) / pi;
  }
};

/// Only the effort and the width of the result rest on the choices made here.
std::optional<Grid> plan_grid(Standardised& f, Standardised& g, double deviation, double max_nodes) {
  if (!f.is_smooth() || !g.is_smooth() || f.size().is_zero() || g.size().is_zero()) return std::nullopt;
  const int half_goal = f.goal() / 2;
  const double nats = (f.goal() + 8) * std::numbers::ln2;
  const auto has_small_tails = [&](const Standardised& each, long reach) {
    return is_less(each.tail_norm(reach), ldexp(each.size(), -half_goal - strip_margin_bits)) == Truth::yes;
  };
  long reach = std::lround(std::sqrt(2 * nats));
  for (; reach < std::min(f.reach(), g.reach()); reach += 1 + reach / 32) {
    if (has_small_tails(f, reach) && has_small_tails(g, reach)) break;
  }
  if (reach + 1 > std::min(f.reach(), g.reach())) return std::nullopt;
  const auto half_width = static_cast<double>(reach + 1);
  const auto bound = [&](Standardised& each, double height) {
    const Ball ceiling = ldexp(each.size(), -half_goal) * exp(Ball(reach * reach) / 4);
    return bound_in_strip(each, each.parity() != 0 ? 0 : -half_width, half_width, height, ceiling);
  };
  const auto step_for = [&](double height, double excess) {
    return shortened(2 * std::numbers::pi * height / (nats + excess + height * height / (2 * deviation * deviation)));
  };

  // The best height for a bounded entire function is tried first, and then lower ones while they could do better.
  Grid best = {.step = 2 * half_width / max_nodes};
  for (double height = shortened(deviation * std::sqrt(nats)); step_for(height, 0) > best.step;
       height = shortened(height * 3 / 4)) {
    const Ball first = bound(f, height);
    const Ball second = &f == &g || !first.is_finite() ? first : bound(g, height);
    if (!second.is_finite()) continue;
    const double excess = log(1 + first * second / (f.size() * g.size())).approximate();
    const double step = std::min(step_for(height, excess), 1.0);
    if (step > best.step) best = {step, std::lround(half_width / step) - 1, height, {first, second}};
  }
  return best.count > 0 ? std::optional(best) : std::nullopt;
}

/// Calls visit(j, w, F(t), F(-t)) for t = j h and j from 0 to n, where w = exp(-decay t^2).
template <class Visit>
void visit_nodes(Standardised& f, const Grid& grid, const Ball& decay, Visit visit) {
  const Branches& branches = f.partition().stretches.front().branches;
  const Ball step = Ball::from_double(grid.step, f.bits() + weight_guard_bits);
  Ball weight = 1;
  Ball ratio = exp(-decay * step * step);
  const Ball growth = ratio * ratio;
  SlowTask task("integrating the activation", grid.count + 1);
  for (long j = 0; j <= grid.count; ++j, weight *= ratio, ratio *= growth) {
    const Ball t = (step * j).at_bits(f.bits());
    const Ball right = f.evaluate(t, branches);
    visit(j, weight, right, f.parity() != 0 ? right * f.parity() : f.evaluate(-t, branches));
    task.advance();
  }
}

/// The products of F and exp(-decay t^2) at all nodes, in ascending order.
std::vector<ComplexBall> weighted_values(Standardised& f, const Grid& grid, const Ball& decay) {
  std::vector<ComplexBall> values(2 * grid.count + 1);
  visit_nodes(f, grid, decay, [&](long j, const Ball& weight, const Ball& right, const Ball& left) {
    values[grid.count + j] = ComplexBall(weight * right);
    values[grid.count - j] = ComplexBall(weight * left);
  });
  return values;
}

}  // namespace

std::optional<StandardMoments> trapezoid_moments(Standardised& f) {
  // Measured: at about this many nodes, adaptive quadrature costs as much.
  const std::optional<Grid> grid = plan_grid(f, f, 1, 2 * std::pow(f.goal(), 1.5));
  if (!grid) return std::nullopt;
  StandardMoments sums;
  visit_nodes(f, *grid, Ball(Rational(1, 2), 2), [&](long j, const Ball& weight, const Ball& right, const Ball& left) {
    const Ball share = j == 0 ? ldexp(weight, -1) : weight;
    sums.mean += share * (right + left);
    sums.first += share * (right - left) * j;
    sums.square += share * (right * right + left * left);
  });
  const Ball step = Ball::from_double(grid->step, f.bits());
  const Ball unit = step * normal_density(Ball::zero(f.bits()));
  const Ball error = grid->error(1) * grid->largest[0];
  const Rational end = grid->end().lower();
  const Ball tail = f.tail_norm(end);
  const Ball linear_tail = tail * normal_tail_norm(end);
  return StandardMoments{
      (sums.mean * unit).widened(error + linear_tail),
      (sums.first * unit * step).widened(error * (grid->end() + exactly(grid->height)) + linear_tail),
      (sums.square * unit).widened(error * grid->largest[0] + tail * tail)};
}

// With c^2 = 1 - rho^2, the joint density is exp(-(x^2 + y^2) / 2(1 + rho) - rho (x - y)^2 / 2c^2) / (2 pi c).
std::optional<Ball> trapezoid_product(Standardised& f, Standardised& g, const Ball& correlation) {
  const Ball rho = correlation.at_bits(f.bits() + weight_guard_bits);
  const Ball deviation = sqrt((1 - rho) * (1 + rho));
  if (!std::isnormal(std::pow(deviation.approximate(), 2))) return std::nullopt;
  const std::optional<Grid> grid = plan_grid(f, g, deviation.approximate(), max_convolution_size / f.bits());
  if (!grid) return std::nullopt;

  const Ball decay = 1 / (2 * (1 + rho));
  std::vector<ComplexBall> reversed = weighted_values(g, *grid, decay);
  std::reverse(reversed.begin(), reversed.end());
  const BallPolynomial by_distance = BallPolynomial(weighted_values(f, *grid, decay)) * BallPolynomial(reversed);
  const Ball step = Ball::from_double(grid->step, rho.bits());
  const long centre = 2 * grid->count;
  Ball sum = by_distance.coefficient(centre).real();
  Ball ratio = exp(-rho * step * step / (2 * deviation * deviation));
  const Ball growth = ratio * ratio;
  Ball weight = ratio;
  for (long distance = 1; distance <= centre; ++distance, ratio *= growth, weight *= ratio) {
    sum += weight * (by_distance.coefficient(centre + distance) + by_distance.coefficient(centre - distance)).real();
  }

  const Rational end = grid->end().lower();
  const auto outside = [&](const Standardised& each, const Ball& largest) {
    return each.tail_norm(end) + largest * normal_tail_norm(end);
  };
  const Ball error = grid->largest[0] * grid->largest[1] * (2 + step / deviation) * grid->error(deviation);
  return (sum * step * step / (2 * Ball::pi(rho.bits()) * deviation))
      .widened(error + outside(f, grid->largest[0]) * outside(g, grid->largest[1]));
}

}  // namespace rmtcert::detail::activation
