// Seeded draws for property tests. Set RMTCERT_TEST_SEED to replay a failure or to try other cases.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::test {

inline std::uint64_t test_seed() {
  const char* text = std::getenv("RMTCERT_TEST_SEED");
  return text != nullptr ? std::strtoull(text, nullptr, 10) : 1;
}

class Sampler {
 public:
  explicit Sampler(std::uint64_t seed = test_seed()) : engine_(seed) {}

  /// Both ends included.
  int integer(int least, int most) { return least + static_cast<int>(engine_() % (most - least + 1)); }
  double uniform(double lower, double upper) { return lower + (upper - lower) * std::ldexp(engine_() >> 11, -53); }
  /// Log-uniform between these powers of ten.
  double decades(double least, double most) { return std::pow(10.0, uniform(least, most)); }
  /// The same, as a rational that is seldom dyadic.
  Rational positive(double least, double most) {
    return Rational::from_double(static_cast<float>(decades(least, most))) * Rational(integer(990, 1010), 999);
  }
  Rational rational() { return positive(-3, 3) * (integer(0, 1) == 0 ? 1 : -1); }
  /// A point or a wide ball.
  Ball ball(int bits) {
    const Ball centre(rational(), bits);
    return integer(0, 1) == 0 ? centre.midpoint() : centre.widened(Ball(positive(-12, 0), bits));
  }
  /// A point of the ball, often one of its ends.
  Rational point_in(const Ball& ball) {
    return ball.midpoint().lower() + ball.radius().lower() * Rational(integer(-2, 2), 2);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace rmtcert::test
