// Laws whose transform or density is known in closed form, written without the library's equation.
#pragma once

#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::test {

constexpr int truth_bits = 6000;

inline Ball ball(const Rational& x) { return {x, truth_bits}; }

/// Marchenko-Pastur with ratio chi and mean 1.
struct MarchenkoPastur {
  Ball chi;

  [[nodiscard]] Ball left() const { return (1 - sqrt(chi)) * (1 - sqrt(chi)); }
  [[nodiscard]] Ball right() const { return (1 + sqrt(chi)) * (1 + sqrt(chi)); }
  [[nodiscard]] Ball density(const Ball& x) const {
    return sqrt((right() - x) * (x - left())) / (2 * Ball::pi(truth_bits) * chi * x);
  }
  /// For Im z >= 0.
  [[nodiscard]] ComplexBall stieltjes(const ComplexBall& z) const {
    return (z + chi - 1 - sqrt(z - left()) * sqrt(z - right())) / (2 * chi * z);
  }
};

/// The Fuss-Catalan density on [0, 27/4], from Cardano's formula.
inline Ball fuss_catalan_density(const Ball& x) {
  const auto cbrt = [](const Ball& y) { return pow(y, ball(Rational(1, 3))); };
  const Ball r = cbrt(27 + 3 * sqrt(81 - 12 * x));
  const Ball two = cbrt(ball(2));
  return two * sqrt(ball(3)) / (12 * Ball::pi(truth_bits)) * (two * r * r - 6 * cbrt(x)) / (cbrt(x * x) * r);
}

}  // namespace rmtcert::test
