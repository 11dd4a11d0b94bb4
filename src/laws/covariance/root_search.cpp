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

}  // namespace

RootGuess solve_root(const SampleEquation& sample, const ComplexBall& z) {
  // Far from the eigenvalues kappa is -z, to within about their sum over n.
  const int bits = z.bits();
  const Ball reach = sample.spectrum().data().summary().greatest.enclose(bits) * Ball(sample.rank() / sample.n(), bits);
  const Ball top = upper_end(8 * (abs(z) + reach));
  Position position{-(z + ComplexBall(0, top)).midpoint(), top};
  std::optional<Jet> jet;
  for (const int step_bits : precision_ladder(bits)) {
    jet = descend(sample.map(step_bits), z.at_bits(step_bits), position, jet ? step_bits : 3);
  }
  const ComplexBall kappa = jet->root_at(0);
  return {kappa, is_less(2 * abs(kappa.imag()), abs(jet->kappa.imag())) == Truth::yes};
}

}  // namespace rmtcert::detail::covariance
