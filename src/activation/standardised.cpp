#include "activation/standardised.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "numeric/ball_bounds.hpp"
#include "numeric/beyond_reach.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::activation {
namespace {

/// For the rounding errors of an evaluation and of a sum over many nodes.
constexpr int guard_bits = 32;
/// Bounds the memory of the values that are kept.
constexpr std::size_t max_kept_values = 30'000;
/// The normal density there is 10^(-10^8), beyond the range of any result.
constexpr long max_reach = 20'000;

/// exp(-t^2 / 4), the root of the normal density but for a constant: an estimate.
Ball root_weight(const Ball& t) { return exp(-ldexp((t * t).at_bits(Ball::default_bits), -2)); }

}  // namespace

void require_quadrature_goal(int goal) {
  if (goal <= max_quadrature_bits) return;
  throw BeyondReach("an integral of the activation has no closed form, and quadrature is limited to " +
                    std::to_string(max_quadrature_bits) + " bits, which is about 2,200 digits");
}

Standardised::Standardised(const ActivationModel& model, const Ball& mean, const Ball& scale, int goal,
                           const std::optional<Ball>& size)
    : model_(model),
      goal_(goal),
      mean_(mean.at_bits(goal + guard_bits)),
      scale_(scale.at_bits(goal + guard_bits)),
      real_(model.expression, bits()),
      complex_(model.expression, bits()),
      size_(size.value_or(0)) {
  require_quadrature_goal(goal);
  if (!size) find_size();
  choose_reach();
  cut();
}

Ball Standardised::evaluate(const Ball& t, const Branches& branches) {
  return real_(model_.root, mean_ + scale_ * t, branches);
}

Ball Standardised::operator()(const Ball& t, const Branches& branches) {
  const double key = t.approximate();
  const auto found = kept_.find(key);
  if (found != kept_.end() && arb_equal(found->second.t.get(), t.get()) != 0 && found->second.branches == branches) {
    return found->second.value;
  }
  Ball value = evaluate(t, branches);
  if (kept_.size() < max_kept_values) kept_.try_emplace(key, KeptValue{t, branches, value});
  return value;
}

ComplexBall Standardised::operator()(const ComplexBall& t, const Branches& branches) {
  return complex_(model_.root, t * scale_ + mean_, branches);
}

Ball Standardised::mass() const { return (size_ * root_weight(peak_)).midpoint(); }

std::size_t Standardised::percent_before(const Rational& t) const {
  return static_cast<std::size_t>(std::clamp((t / reach_).to_double() + 1, 0.0, 2.0) * whole_percent / 2);
}

long Standardised::budget() {
  constexpr long least = 200'000;  // a few seconds
  constexpr long per_bit = 100;
  // A sine or cosine needs a few nodes for each radian, which is granted while it takes under a minute or so.
  constexpr double per_radian = 12;
  constexpr double max_radian_bits = 1.1e8;
  const Ball spread = scale_ * Ball(reach_ * Rational(3, 4), bits());  // beyond which the density is negligible
  double radians = 0;
  for (const NodeId phase : model_.phases) {
    const Ball centre = real_(phase, mean_);
    const Ball turn = abs(real_(phase, mean_ + spread) - centre) + abs(real_(phase, mean_ - spread) - centre);
    radians = std::max(radians, turn.approximate());
  }
  return least + per_bit * goal_ + (radians * goal_ < max_radian_bits ? std::lround(per_radian * radians) : 0);
}

bool Standardised::is_smooth() const {
  const std::vector<Stretch>& stretches = partition_.stretches;
  return stretches.size() == 1 && stretches.front().lower == -reach_ && stretches.front().upper == reach_;
}

int Standardised::parity() const { return mean_.is_zero() ? model_.structure.parity() : 0; }

bool Standardised::is_noisy() {
  constexpr long points = 31;  // a prime, so that they miss round numbers
  for (long i = 1; i < points; ++i) {
    const Ball value = evaluate(Ball(reach_ * Rational(2 * i - points, points), bits()));
    if (is_less(ldexp(max(abs(value.midpoint()), size_), -goal_ / 2), value.radius()) != Truth::no) return true;
  }
  return false;
}

void Standardised::try_size(const Ball& t) {
  const Ball weighted = (abs(evaluate(t)) * root_weight(t)).at_bits(MAG_BITS).midpoint();
  if (is_less(size_, weighted) != Truth::yes) return;
  size_ = weighted;
  peak_ = t;
}

/// Branch and bound, which finds a bump however narrow it is and wherever it stands.
void Standardised::find_size() {
  constexpr int slack_bits = 8;  // a size that is too small by this much costs next to nothing
  constexpr int max_halvings = 400;
  constexpr long bulk = 8;  // beyond which the weight alone usually settles it
  // The features of f are most often at x of order 1, however large the scale.
  for (const long x : {-23, -2, 3, 25}) try_size(((Ball(Rational(x, 7), bits()) - mean_) / scale_).midpoint());

  std::multimap<double, std::pair<Ball, Ball>> cells;  // by the logarithm of a bound on their size
  const auto add = [&](const Ball& from, const Ball& to) {
    const Ball t = hull(from, to);
    Ball bound = model_.growth.bound(mean_ + scale_ * t);
    if (const Ball direct = magnitude_bound(evaluate(t)); is_less(direct, bound) == Truth::yes) bound = direct;
    if (bound.is_positive()) {
      cells.emplace(log(bound * root_weight(min(abs(from), abs(to)))).approximate(), std::pair(from, to));
    }
  };
  for (const long side : {-1, 1}) {
    add(Ball::zero(bits()), Ball(side * bulk, bits()));
    add(Ball(side * bulk, bits()), Ball(side * max_reach, bits()));
    try_size(Ball(Rational(side * bulk, 7), bits()));
  }
  for (int halving = 0; halving < max_halvings && !cells.empty(); ++halving) {
    check_interrupt();
    const auto largest = cells.extract(std::prev(cells.end()));
    if (size_.is_positive() && largest.key() < log(ldexp(size_, slack_bits)).approximate()) return;
    const auto& [from, to] = largest.mapped();
    const Ball middle = ldexp(from + to, -1).midpoint();
    try_size(middle);
    add(from, middle);
    add(middle, to);
  }
}

void Standardised::choose_reach() {
  // For a bounded F, exp(-reach^2 / 4) must be 2^-goal.
  long reach = std::lround(std::sqrt(4 * std::numbers::ln2 * goal_)) + 2;
  while (reach <= max_reach && is_less(tail_norm(reach), ldexp(size_, -goal_)) != Truth::yes) reach += reach / 4;
  reach_ = reach;
}

void Standardised::cut() {
  const Ball spread = abs(scale_) * Ball(reach_ + 1, bits());  // so that uncertain ends still cover the reach
  const Rational resolution = ldexp(abs(scale_).at_bits(MAG_BITS).midpoint().lower(), -goal_ - guard_bits / 2);
  const Partition in_x =
      activation::partition(model_, floor((mean_ - spread).lower() / resolution) * resolution - resolution,
                            ceil((mean_ + spread).upper() / resolution) * resolution + resolution, resolution, bits());
  partition_.is_complete = in_x.is_complete;
  for (const Stretch& stretch : in_x.stretches) {
    Ball from = (Ball(stretch.lower, bits()) - mean_) / scale_;
    Ball to = (Ball(stretch.upper, bits()) - mean_) / scale_;
    if (scale_.is_negative()) std::swap(from, to);
    for (Ball* end : {&from, &to}) {  // keeps the bounds short, however small the mean is
      if (!end->is_zero()) *end = end->widened(ldexp(Ball(1), -2L * bits()));
    }
    Stretch inner = {std::max(from.upper(), -reach_), std::min(to.lower(), reach_), stretch.branches};
    if (inner.lower < inner.upper) partition_.stretches.push_back(std::move(inner));
  }
  if (scale_.is_negative()) std::reverse(partition_.stretches.begin(), partition_.stretches.end());
}

Ball normal_density(const Ball& t) { return exp(-ldexp(t * t, -1)) / sqrt(ldexp(Ball::pi(t.bits()), 1)); }

// E[N^2; |N| > T] = 2 (T density(T) + P(N > T)), and P(|N| > T) <= exp(-T^2 / 2).
Ball normal_tail_norm(const Rational& beyond) {
  const Ball t(beyond, Ball::default_bits);
  return magnitude_bound(exp(-t * t / 4) * sqrt(t + 1));
}

std::vector<Stretch> gaps_between(const std::vector<Stretch>& stretches, const Rational& reach) {
  const Rational longest(1, 2);
  std::vector<Stretch> gaps;
  Rational covered = -reach;
  const auto cover = [&](const Rational& end) {
    for (; covered < end; covered += longest) gaps.push_back({covered, std::min(covered + longest, end)});
  };
  for (const Stretch& stretch : stretches) {
    cover(stretch.lower);
    covered = stretch.upper;
  }
  cover(reach);
  return gaps;
}

}  // namespace rmtcert::detail::activation
