// Each bound on what quadrature leaves out, in a case where it is large enough to be seen.
#include <boost/test/unit_test.hpp>

#include "activation/moments.hpp"
#include "activation/trapezoid.hpp"
#include "rmtcert/activation/activation.hpp"

#include RMTCERT_ARB(arb_hypgeom.h)

namespace {

using namespace rmtcert;
using namespace detail::activation;

Ball ball(const Rational& x) { return {x, 200}; }

/// P(N > h)
Ball beyond(const Rational& h) { return (ball(h) / sqrt(ball(2))).map(arb_hypgeom_erfc) / 2; }

}  // namespace

// E[exp(2 N); N > T] = e^2 P(N > T - 2), and so on the other side.
BOOST_AUTO_TEST_CASE(the_tail_bound_holds_and_is_refused_before_the_peak) {
  const Growth growth = {1, 0, 1, 0};  // exp(|x|)
  for (const Rational& reach : {2.01_q, 2.5_q, 4_q, 30_q}) {
    const Ball bound = growth.tail_norm(0, ball(1), reach);
    BOOST_TEST((is_less(2 * exp(ball(2)) * beyond(reach - 2), bound * bound) == Truth::yes), reach);
  }
  BOOST_TEST(!growth.tail_norm(0, ball(1), 1).is_finite());
}

// The second factor's reach is short, and the first one's tolerance is small.
BOOST_AUTO_TEST_CASE(a_product_counts_the_tails_beyond_the_shorter_reach) {
  const Activation f("identity");
  Standardised fine(f.model(), 0, ball(1), 100);
  Standardised coarse(f.model(), 0, ball(1), 2);
  BOOST_TEST(integrate_product(fine, coarse).value.contains(1));
}

// An uncertain mean makes the gap around the jump wide. E sign(m + N) = 1 - 2 P(N > m).
BOOST_AUTO_TEST_CASE(a_wide_gap_is_counted) {
  const Activation f("sign");
  Standardised moved(f.model(), ball(0).widened(ball(0.1_q)), ball(1), 60);
  BOOST_TEST(integrate(moved, 0).value.encloses(1 - 2 * beyond(0.1_q)));
}

BOOST_AUTO_TEST_CASE(a_branch_cut_is_never_taken_for_analytic) {
  for (const char* text : {"sqrt(1+x^2)", "log(1+x^2)", "(1+x^2)^(-1/3)", "softplus(2*x)"}) {
    const Activation f(text);
    Evaluator<ComplexBall> evaluate(f.model().expression, 64);
    const auto near = [](const Rational& y) { return ComplexBall(ball(0), ball(y)).widened(ball(0.1_q)); };
    BOOST_TEST(evaluate(f.model().root, near(0.3_q)).is_finite(), text);
    BOOST_TEST(!evaluate(f.model().root, near(1.6_q)).is_finite(), text);
  }
}

// At so low a goal, the error of the rule and the tails are far above rounding. E cos(3 N) = exp(-9 / 2).
BOOST_AUTO_TEST_CASE(the_trapezoidal_rule_counts_its_error) {
  const Activation f("cos(3*x)+sin(x)");
  for (const int goal : {12, 24, 60}) BOOST_TEST_CONTEXT(goal) {
      Standardised function(f.model(), 0, ball(1), goal);
      const StandardMoments sums = trapezoid_moments(function).value();
      BOOST_TEST(sums.mean.encloses(exp(ball(-4.5_q))));
      BOOST_TEST(sums.first.encloses(exp(ball(-0.5_q))));
      BOOST_TEST(sums.square.encloses(1 + (exp(ball(-18)) - exp(ball(-2))) / 2));
      const Ball product = trapezoid_product(function, function, ball(0.5_q)).value();
      BOOST_TEST(
          product.encloses((exp(ball(-4.5_q)) + exp(ball(-13.5_q)) + exp(ball(-0.5_q)) - exp(ball(-1.5_q))) / 2));
      BOOST_TEST(product.accurate_bits() > goal - 8);
    }
}

// At a small variance the integrals are taken at the centres. sin(m + s N) has the mean sin(m) exp(-v / 2), the slope
// cos(m) exp(-v / 2), and the mean square (1 - cos(2 m) exp(-2 v)) / 2.
BOOST_AUTO_TEST_CASE(uncertain_inputs_move_the_moments_as_far_as_they_should) {
  const Activation f("sin");
  const Moments found =
      enclose_moments(f.model(), {ball(1).widened(ball(1e-20_q)), ball(1e-6_q).widened(ball(1e-23_q))}, 200);
  for (const int side : {-1, 1}) {
    const Ball m = ball(1 + side * 1e-20_q);
    const Ball v = ball(1e-6_q - side * 1e-23_q);
    const Ball mean = m.map(arb_sin) * exp(-v / 2);
    const Ball slope = m.map(arb_cos) * exp(-v / 2);
    const Ball variance = (1 - (2 * m).map(arb_cos) * exp(-2 * v)) / 2 - mean * mean;
    BOOST_TEST((found.mean.encloses(mean) && found.slope.encloses(slope) && found.variance.encloses(variance)));
    BOOST_TEST(found.residual.encloses(variance - slope * slope * v));
  }
  BOOST_TEST(found.variance.accurate_bits() > 50);
}
