#include <boost/test/unit_test.hpp>

#include "numeric/ball_polynomial.hpp"
#include "numeric/newton.hpp"
#include "numeric/polynomial.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::BallPolynomial;
using detail::Polynomial;

BOOST_AUTO_TEST_CASE(arithmetic_holds_the_exact_result) {
  test::Sampler draw;
  for (int trial = 0; trial < 3000; ++trial) {
    const int bits = draw.integer(2, 200);
    const Ball a = draw.ball(bits), b = draw.ball(bits), c = draw.ball(bits);
    const Rational x = draw.point_in(a), y = draw.point_in(b), z = draw.point_in(c);
    BOOST_TEST_REQUIRE((a * b - c + 3).contains(x * y - z + 3));
    BOOST_TEST_REQUIRE((b.is_nonzero() ? (a / b).contains(x / y) : !(a / b).is_finite()));
    BOOST_TEST_REQUIRE((a.lower() <= x && x <= a.upper()));
    BOOST_TEST_REQUIRE((hull(a, b).contains(x) && hull(a, b).contains(y) && a.at_bits(5).contains(x)));
    const ComplexBall product = ComplexBall(a, b) * ComplexBall(c, a) - c;
    BOOST_TEST_REQUIRE((product.real().contains(x * z - y * x - z) && product.imag().contains(x * x + y * z)));
    if (is_less(a, b) != Truth::unknown) BOOST_TEST_REQUIRE((x < y) == (is_less(a, b) == Truth::yes));
  }
}

BOOST_AUTO_TEST_CASE(a_ball_that_is_not_finite_proves_nothing) {
  for (const Ball& all : {Ball::indeterminate(), Ball(1) / 0, log(Ball(-1)), Ball::from_double(HUGE_VAL, 64)}) {
    BOOST_TEST((!all.contains(0) && !all.encloses(1) && !all.overlaps(1) && !all.is_positive() && !all.is_exact()));
    BOOST_TEST((is_less(0, all) == Truth::unknown));
    BOOST_TEST(!ComplexBall(all).encloses(1));
  }
}

BOOST_AUTO_TEST_CASE(interval_newton_proves_a_root_or_refuses) {
  const auto certify = [](const Ball& y, int constant) {
    return detail::certify_root(y, y * y - constant, 2 * y, [](const Ball& box) { return 2 * box; });
  };
  const auto proof = certify(Ball(1.41421356_q, 128).midpoint(), 2);
  BOOST_TEST_REQUIRE(proof.has_value());
  BOOST_TEST((pow(proof->root.lower(), 2) < 2 && pow(proof->root.upper(), 2) > 2));
  BOOST_TEST(proof->root.radius().upper() < 1e-15_q);
  for (int tenths = -30; tenths <= 30; ++tenths) {
    BOOST_TEST(!certify(Ball(Rational(tenths, 10), 128).midpoint(), -1));  // no real root
    BOOST_TEST(!certify(Ball(Rational(tenths, 10), 128).midpoint(), 0));   // a double root
  }
}

BOOST_AUTO_TEST_CASE(interval_newton_does_not_trust_the_estimate_of_the_slope) {
  // The box misses the root of y - 1, because the estimate makes it far too small.
  const Ball y = Ball(3).at_bits(64);
  BOOST_TEST(!detail::certify_root(y, y - 1, Ball(1000), [](const Ball&) { return Ball(1); }));
}

BOOST_AUTO_TEST_CASE(real_roots_are_isolated_over_many_decades) {
  const std::vector<Rational> roots{-1e-200_q, 1, 1 + 1e-20_q, 3e150_q};
  const BallPolynomial x = BallPolynomial::variable();
  BallPolynomial p = x * x + Ball(2, 512);
  for (const Rational& root : roots) p = p * (x - Ball(root, 512));
  const auto found = p.real_roots();
  BOOST_TEST_REQUIRE((found && found->size() == roots.size()));
  for (const Rational& root : roots) {
    BOOST_TEST(std::count_if(found->begin(), found->end(), [&](const Ball& ball) { return ball.contains(root); }) == 1);
  }
  BOOST_TEST(!(p * (x - 1)).real_roots());
}

BOOST_AUTO_TEST_CASE(a_root_free_circle_clears_the_whole_cluster) {
  const BallPolynomial x = BallPolynomial::variable();
  const auto radius = (x * x - Ball::zero(64).widened(Ball(1e-10_q, 64))).root_free_circle(Ball(1e-12_q, 64));
  BOOST_TEST_REQUIRE(radius.has_value());
  BOOST_TEST((radius->lower() > 1e-5_q && radius->upper() < 2e-5_q));
}

BOOST_AUTO_TEST_CASE(exact_roots_are_found_even_when_double) {
  const Polynomial x = Polynomial::variable();
  const Polynomial p = (x * x - 2) * (x * x - 2);
  BOOST_TEST(has_root_in(p, sqrt(Ball(2, 64))));
  BOOST_TEST(!has_root_in(p, Ball(1.4142_q, 64)));
  BOOST_TEST(!has_root_in(p, Ball::indeterminate()));
}
