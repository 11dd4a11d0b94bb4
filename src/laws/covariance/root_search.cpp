#include "laws/covariance/root_search.hpp"

#include <cmath>

namespace rmtcert::detail::covariance {
namespace {

/// gamma(kappa) + z and its first two derivatives.
struct Jet {
  ComplexBall kappa;
  ComplexBall value;
  ComplexBall slope;
  ComplexBall curvature;

  Jet(const RidgeMap& map, const ComplexBall& z, const ComplexBall& point) : kappa(point.at_bits(z.bits()).midpoint()) {
    const RidgeValues<ComplexBall> values = map(kappa, {Term{2, 3}});
    value = kappa * values.ratio + z;
    slope = values.slope().midpoint();
    curvature = (values.extra[0] * (2 / map.n())).midpoint();
  }

  /// How well the root fixes z at this precision.
  [[nodiscard]] Ball noise() const {
    return upper_end(value.real().radius() + value.imag().radius() + ldexp(abs(kappa * slope), -kappa.bits()));
  }

  /// The root of the quadratic model for z + i height. Unlike Newton's step it stays good beside an edge.
  [[nodiscard]] ComplexBall root_at(const Ball& height) const {
    const ComplexBall newton = (-(value.midpoint() + ComplexBall(0, height)) / slope).midpoint();
    const ComplexBall discriminant = (1 + 2 * newton * curvature / slope).midpoint();
    return (kappa + 2 * newton / (1 + sqrt(discriminant))).midpoint();
  }
};

/// The right root for a point within height / 4 of z + i height.
struct Position {
  ComplexBall kappa;
  Ball height;
};

/// Lowers the height to the noise, by factors 2^-stride that grow while the model predicts well.
Jet descend(const RidgeMap& map, const ComplexBall& z, Position& position, double stride) {
  constexpr double least_stride = 1.0 / 16;
  constexpr int max_steps = 100'000;
  const int bits = z.bits();
  Jet jet(map, z, position.kappa);
  for (int step = 0; step < max_steps && stride >= least_stride; ++step) {
    const Ball floor = 16 * jet.noise();
    if (is_less(2 * floor, position.height) != Truth::yes) break;
    stride = std::min({stride, static_cast<double>(bits), std::log2((position.height / floor).approximate())});
    const double whole = std::floor(stride);
    const Ball factor = ldexp(Ball::from_double(std::exp2(whole - stride), bits), -static_cast<long>(whole));
    const Ball height = (position.height * factor).midpoint();
    Jet next(map, z, jet.root_at(height));
    const Ball miss = abs(next.value + ComplexBall(0, height));
    if (!next.kappa.imag().is_negative() || is_less(4 * miss, height) != Truth::yes) {
      stride /= 2;
      continue;
    }
    if (is_less(16 * miss, height) == Truth::yes) stride *= 2;
    position = {next.kappa, height};
    jet = std::move(next);
  }
  return jet;
}

/// Far from the eigenvalues kappa is -z, to within about their sum over n.
Position far_above(const SampleEquation& sample, const ComplexBall& z) {
  const int bits = z.bits();
  const Ball reach = sample.spectrum().data().summary().greatest.enclose(bits) * Ball(sample.rank() / sample.n(), bits);
  const Ball top = upper_end(8 * (abs(z) + reach));
  return {-(z + ComplexBall(0, top)).midpoint(), top};
}

/// Most of the way down, by the filter's search in doubles. Empty unless that has found the right root.
std::optional<Position> just_above(const SampleEquation& sample, const ComplexBall& z) {
  constexpr std::size_t longest_list = 1 << 13;  // beyond it, passes in doubles cost more than sums over clusters
  constexpr double least_height = 0x1p-40;       // relative to z, and well above the noise of doubles
  constexpr int check_bits = 64;
  // The filter asks for the eigenvalues to its own precision, which can cost a dense population much.
  if (sample.spectrum().size() > longest_list || z.bits() < fast_value_bits) return std::nullopt;
  const double x = z.real().approximate(), y = z.imag().approximate(), lift = least_height * std::hypot(x, y);
  const auto [re, im] = sample.filter().estimate_root(x, y + lift);
  if (!std::isfinite(re + im + lift) || im >= 0) return std::nullopt;
  const ComplexBall kappa(Ball::from_double(re, check_bits), Ball::from_double(im, check_bits));
  const Ball height = Ball::from_double(lift, z.bits());
  const ComplexBall miss = kappa * sample.map(check_bits)(kappa).ratio + z + ComplexBall(0, height);
  return is_less(4 * abs(miss), height) == Truth::yes ? std::optional(Position{kappa, height}) : std::nullopt;
}

}  // namespace

RootGuess solve_root(const SampleEquation& sample, const ComplexBall& z) {
  constexpr double cautious_stride = 3;
  const std::optional<Position> near = just_above(sample, z);
  Position position = near ? *near : far_above(sample, z);
  std::optional<Jet> jet;
  for (const int step_bits : precision_ladder(z.bits())) {
    jet = descend(sample.map(step_bits), z.at_bits(step_bits), position, jet || near ? step_bits : cautious_stride);
  }
  const ComplexBall kappa = jet->root_at(0);
  return {kappa, is_less(2 * abs(kappa.imag()), abs(jet->kappa.imag())) == Truth::yes};
}

}  // namespace rmtcert::detail::covariance
