#include "numeric/ball_matrix.hpp"

#include <boost/test/unit_test.hpp>

#include "support/sampler.hpp"

using namespace rmtcert;
using detail::BallMatrix;
using detail::ComplexBallMatrix;

BOOST_AUTO_TEST_CASE(matrix_arithmetic_holds_the_exact_result) {
  test::Sampler draw;
  for (int trial = 0; trial < 300; ++trial) {
    const int bits = draw.integer(2, 200);
    std::vector<Ball> balls;
    std::vector<Rational> x;
    for (int k = 0; k < 4; ++k) x.push_back(draw.point_in(balls.emplace_back(draw.ball(bits))));
    const BallMatrix a = BallMatrix::of(balls, 2);
    const BallMatrix result = a * a.transposed() - Ball(3) * a + BallMatrix::identity(2, bits);
    BOOST_TEST_REQUIRE(result.ball(0, 1).contains(x[0] * x[2] + x[1] * x[3] - 3 * x[1]));
    BOOST_TEST_REQUIRE(result.ball(1, 1).contains(x[2] * x[2] + x[3] * x[3] - 3 * x[3] + 1));
    const Rational norm = a.norm_bound().lower();
    BOOST_TEST_REQUIRE((norm * norm >= x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x[3] * x[3]));
    if (const auto inverse = a.inverse())
      BOOST_TEST_REQUIRE(inverse->ball(0, 1).contains(-x[1] / (x[0] * x[3] - x[1] * x[2])));
  }
}

BOOST_AUTO_TEST_CASE(matrix_inverses_are_tight_and_refuse_what_is_singular) {
  // [2 i; -i 1] has determinant 1, and the inverse [1 -i; i 2].
  const ComplexBall i(Ball(0), Ball(1));
  const ComplexBallMatrix a = ComplexBallMatrix::of({2, i, -i, 1}, 2).at_bits(200);
  const ComplexBallMatrix inverse = ComplexBallMatrix::of({1, -i, i, 2}, 2);
  BOOST_TEST(a.inverse()->encloses(inverse));
  BOOST_TEST(inverse.widened(ldexp(Ball(1), -190)).encloses(*a.inverse()));
  BOOST_TEST(inverse.widened(ldexp(Ball(1), -190)).encloses(*a.approximate_inverse()));
  BOOST_TEST(a.adjoint().encloses(a));
  BOOST_TEST(is_positive_definite(a));

  const ComplexBallMatrix singular = ComplexBallMatrix::of({1, i, -i, 1}, 2);
  BOOST_TEST((!singular.inverse() && !is_positive_definite(singular) && !a.widened(1).inverse()));
  const BallMatrix unknown = BallMatrix::of({Ball::indeterminate()});
  BOOST_TEST((!unknown.inverse() && !unknown.encloses(BallMatrix(1, 1)) && !unknown.norm_bound().is_finite()));
  BOOST_CHECK_THROW((void)(BallMatrix(2, 3) * BallMatrix(2, 3)), std::logic_error);
}
