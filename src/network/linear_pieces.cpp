#include "network/linear_pieces.hpp"

#include <array>

#include "network/normal_tail.hpp"
#include "numeric/fast/functions.hpp"

namespace rmtcert::detail::network {
namespace {

/// The integrals beyond a kink h deviations away lose about h^4.
constexpr int tail_guard_bits = 16;
/// A kink that is further away, in deviations, leaves results that need the range checks of enclose_moments.
constexpr double precise_tail_reach = 1000;

double estimate_of(const Ball& x) { return x.approximate(); }
double estimate_of(const fast::FastBall<double>& x) { return x.high + x.low; }

/// The mean, the slope, the variance and the residual. Nothing if a kink is beyond the reach.
template <class Shape, class Number>
std::optional<std::array<Number, 4>> moments_of_shape(const Shape& shape, const Number& mean, const Number& variance,
                                                      double reach) {
  // Any piece would be sound.
  long piece = 0;
  while (piece < std::ssize(shape.kinks) && estimate_of(shape.kinks[piece].point) < estimate_of(mean)) ++piece;
  const Number scale = sqrt(variance), zero(0);
  const Number inverse_scale = Number(1) / scale;

  Number level = zero, first = zero, square = zero;  // E g, E N g and E g^2, for g = f less its line
  for (const int direction : {1, -1}) {
    const auto outward = [&](const Number& x) { return direction > 0 ? x : -x; };
    Number value = zero, slope = zero, last = zero;  // g and its slope outward, at the last kink passed
    for (long k = direction > 0 ? piece : piece - 1; k >= 0 && k < std::ssize(shape.kinks); k += direction) {
      const auto& [point, bend, jump] = shape.kinks[k];
      const Number h = outward(point - mean) * inverse_scale;
      if (!(estimate_of(h) <= reach)) return std::nullopt;
      const auto [density, beyond] = normal_tail(h);
      const Number once = density - h * beyond, twice = beyond - h * once;  // E (N - h)^k beyond h
      const Number ramp = bend * scale, step = outward(jump);
      level = level + ramp * once + step * beyond;
      first = first + outward(ramp * beyond + step * density);

      value = value + slope * outward(point - last);
      const Number values = value + value + step, slopes = (slope + slope + bend) * scale;
      square = square + step * values * beyond + (step * slopes + ramp * values) * once + ramp * slopes * twice;
      value = value + step;
      slope = slope + bend;
      last = point;
    }
  }
  const Number slope = shape.slopes[piece] + first * inverse_scale;
  const Number residual = square - level * level - first * first;
  return std::array{shape.intercepts[piece] + shape.slopes[piece] * mean + level, slope,
                    residual + slope * slope * variance, residual};
}

}  // namespace

std::vector<Kink<Ball>> kinks_of(const activation::Structure& structure, int bits) {
  using activation::Sum;
  const auto coefficient = [&](const Sum& sum, long degree) {
    return structure.algebra.enclose_coefficient(sum, degree, bits);
  };
  std::vector<Kink<Ball>> kinks;
  const auto add = [&](const Rational& point, const Ball& bend, const Ball& jump) {
    if (!bend.is_zero() || !jump.is_zero())
      kinks.insert(point.sign() < 0 ? kinks.begin() : kinks.end(), {Ball(point, bits), bend, jump});
  };
  const auto& [right, left] = structure.pieces.front().sides;
  add(0, coefficient(right.value + left.value, 1), coefficient(right.value - left.value, 0));
  for (std::size_t i = 1; i < structure.pieces.size(); ++i) {
    const Rational& point = structure.pieces[i].lower;
    for (const int direction : {1, -1}) {
      const std::size_t side = direction > 0 ? 0 : 1;
      const Sum change = structure.pieces[i].sides[side].value - structure.pieces[i - 1].sides[side].value;
      const Ball bend = coefficient(change, 1);
      add(direction * point, bend, direction * (coefficient(change, 0) + bend * Ball(point, bits)));
    }
  }
  return kinks;
}

LinearPieces::LinearPieces(const ActivationModel& model, int bits, bool is_fast) : model_(model), bits_(bits) {
  const activation::Structure& structure = model.structure;
  const int working_bits = std::max(bits + tail_guard_bits, fast_value_bits);
  const auto coefficient = [&](const activation::Sum& sum, long degree) {
    return structure.algebra.enclose_coefficient(sum, degree, working_bits);
  };
  const auto& [right, left] = structure.pieces.front().sides;
  odd_slope_ = ldexp(coefficient(right.value - left.value, 1), -1);
  const activation::Sum& far_left = structure.pieces.back().sides[1].value;
  precise_ = {kinks_of(structure, working_bits), {coefficient(far_left, 0)}, {-coefficient(far_left, 1)}};
  for (const auto& [point, bend, jump] : precise_.kinks) {
    precise_.intercepts.push_back(precise_.intercepts.back() + jump - bend * point);
    precise_.slopes.push_back(precise_.slopes.back() + bend);
  }
  if (!is_fast) return;
  const auto quick = [](const Ball& x) { return FastValue::of(x).ball(); };
  auto& shape = fast_.emplace();
  for (const auto& [point, bend, jump] : precise_.kinks)
    shape.kinks.push_back({quick(point), quick(bend), quick(jump)});
  std::ranges::transform(precise_.intercepts, std::back_inserter(shape.intercepts), quick);
  std::ranges::transform(precise_.slopes, std::back_inserter(shape.slopes), quick);
}

activation::Moments LinearPieces::moments(const activation::Gaussian& z) const {
  using activation::within_range;
  std::optional<std::array<Ball, 4>> found;
  if (model_.structure.is_affine || !z.variance.is_positive()) return enclose_moments(model_, z, bits_);
  if (fast_) {
    const auto quick =
        moments_of_shape(*fast_, FastValue::of(z.mean).ball(), FastValue::of(z.variance).ball(), fast_tail_reach);
    const auto to_ball = [](const auto& x) { return FastValue::of(x).to_ball(); };
    if (quick) std::ranges::transform(*quick, found.emplace().begin(), to_ball);
  }
  if (!found) {
    const auto prepared = [&](const Ball& x) { return within_range(x).at_bits(bits_ + tail_guard_bits); };
    found = moments_of_shape(precise_, prepared(z.mean), prepared(z.variance), precise_tail_reach);
  }
  if (!found) return enclose_moments(model_, z, bits_);
  auto& [mean, slope, variance, residual] = *found;
  if (z.mean.is_zero() && model_.structure.is_odd) mean = Ball::zero(bits_);
  if (z.mean.is_zero() && model_.structure.has_linear_odd_part) slope = odd_slope_;
  return {std::move(mean), std::move(slope), std::move(variance), std::move(residual)};
}

}  // namespace rmtcert::detail::network
