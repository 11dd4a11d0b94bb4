#include "activation/standardised.hpp"

#include <algorithm>
#include <cmath>

namespace rmtcert::detail::activation {
namespace {

constexpr int guard_bits = 32;
constexpr std::size_t max_samples = 30'000;
constexpr long max_reach = 20'000;

}  // namespace

Standardised::Standardised(const ActivationModel& model, const Ball& mean, const Ball& scale, int goal)
    : model_(model),
      goal_(std::min(goal, max_quadrature_bits)),
      mean_(mean.at_bits(goal_ + guard_bits)),
      scale_(scale.at_bits(goal_ + guard_bits)),
      real_(model.expression, bits()),
      complex_(model.expression, bits()) {
  choose_reach();
}

Ball Standardised::operator()(const Ball& t, const Branches& branches) {
  const double key = t.approximate();
  const auto found = samples_.find(key);
  if (found != samples_.end() && arb_equal(found->second.t.get(), t.get()) != 0 && found->second.branches == branches) {
    return found->second.value;
  }
  Ball value = real_(model_.root, mean_ + scale_ * t, branches);
  if (samples_.size() < max_samples) samples_.try_emplace(key, Sample{t, branches, value});
  return value;
}

// A sine or cosine of x needs a few nodes for each radian, which is granted up to a point.
long Standardised::budget() const {
  const double radians = model_.oscillates ? 2 * std::abs(scale_.approximate()) * reach_.to_double() : 0;
  return 200'000 + 100L * goal_ + (radians * goal_ < 1.5e8 ? std::lround(8 * radians) : 0);
}

ComplexBall Standardised::operator()(const ComplexBall& t, const Branches& branches) {
  return complex_(model_.root, t * scale_ + mean_, branches);
}

void Standardised::sample_size(const Ball& t) {
  const Ball weighted = (abs((*this)(t)) * exp(-(t * t).at_bits(64) / 4)).midpoint();
  if (is_less(size_, weighted) == Truth::yes) size_ = weighted.at_bits(30).midpoint();
}

/// Leaves the partition cut for the reach that it chooses.
void Standardised::choose_reach() {
  // A feature of f may be far narrower than the Gaussian, so points are also taken where such features tend to be.
  for (const long x : {-23, -9, -2, 3, 8, 25})
    sample_size(((Ball(Rational(x, 7), bits()) - mean_) / scale_).midpoint());
  const long first_reach = std::lround(std::sqrt(2.8 * goal_)) + 2;
  reach_ = first_reach;
  cut();
  for (const Stretch& stretch : partition_.stretches) {
    sample_size(Ball((4 * stretch.lower + 3 * stretch.upper) / 7, bits()).midpoint());
  }
  for (long reach = first_reach;; reach += reach / 4) {
    constexpr long samples = 8;
    for (long i = -samples; i < samples; ++i) sample_size(Ball(Rational(reach * (7 * i + 2), 7 * samples), bits()));
    reach_ = reach;
    if (reach > max_reach || is_less(tail_norm(reach_), ldexp(size_, -goal_)) == Truth::yes) break;
  }
  if (reach_ != first_reach) cut();
}

void Standardised::cut() {
  const Ball spread = abs(scale_) * Ball(reach_, bits());
  const Rational resolution = ldexp(abs(scale_).at_bits(30).midpoint().lower(), -goal_ - 16);
  const Partition in_x =
      activation::partition(model_, floor((mean_ - spread).lower() / resolution) * resolution - resolution,
                            ceil((mean_ + spread).upper() / resolution) * resolution + resolution, resolution, bits());
  partition_.stretches.clear();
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

std::vector<Stretch> gaps_between(const std::vector<Stretch>& stretches, const Rational& reach) {
  std::vector<Stretch> gaps;
  Rational covered = -reach;
  for (const Stretch& stretch : stretches) {
    if (covered < stretch.lower) gaps.push_back({covered, stretch.lower});
    covered = stretch.upper;
  }
  if (covered < reach) gaps.push_back({covered, reach});
  return gaps;
}

}  // namespace rmtcert::detail::activation
