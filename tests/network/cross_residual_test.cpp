// The cross term of two activations, against closed forms and between the three methods that give it.
#include "network/cross_residual.hpp"

#include <boost/test/unit_test.hpp>

#include "rmtcert/activation/activation.hpp"

namespace {

using namespace rmtcert;

constexpr int bits = 100;

Ball ball(const Rational& x) { return {x, 2 * bits}; }

struct Input {
  const char* activation;
  Rational variance = 1;
  Rational mean = 0;
};

Ball residual(const Input& first, const Input& second, const Ball& correlation) {
  const auto neuron = [](const Activation& f, const Input& input) {
    const detail::activation::Gaussian z = {ball(input.mean), ball(input.variance)};
    return detail::network::Neuron{&f.model(), z, enclose_moments(f.model(), z, bits)};
  };
  const Activation f(first.activation);
  const Activation g(second.activation);
  return cross_residual(neuron(f, first), neuron(g, second), correlation, bits).value;
}

boost::test_tools::predicate_result matches(const Ball& found, const Ball& truth, int proved_bits = 70) {
  boost::test_tools::predicate_result result(
      found.overlaps(truth) && is_less(found.radius() + truth.radius(), ldexp(Ball(1), -proved_bits)) == Truth::yes);
  result.message() << "got " << found << ", expected " << truth;
  return result;
}

const std::vector<Rational>& correlations() {
  static const std::vector<Rational> values = {-1, Rational(-4, 5), Rational(1, 10), Rational(999, 1000), 1};
  return values;
}

}  // namespace

BOOST_AUTO_TEST_CASE(smooth_activations_match_their_kernels) {
  const Ball pi = Ball::pi(2 * bits);
  for (const Rational& correlation : correlations()) BOOST_TEST_CONTEXT(correlation) {
      const Ball rho = ball(correlation);
      // Williams' kernel, at variances 1/2 and 2.
      const Ball u = 2 * rho / sqrt(ball(10));
      BOOST_TEST(matches(residual({"erf", 0.5_q}, {"erf", 2}, rho), 2 * (u.map(arb_asin) - u) / pi));
      // Cov(exp Z, exp Z') = E exp(Z) E exp(Z') (exp(rho) - 1), here with means 1 and -3.
      BOOST_TEST(matches(residual({"exp", 1, 1}, {"exp", 1, -3}, rho), exp(ball(-1)) * (exp(rho) - 1 - rho)));
      BOOST_TEST(matches(residual({"x^3"}, {"-x^3"}, rho), -6 * rho * rho * rho));
    }
}

BOOST_AUTO_TEST_CASE(piecewise_linear_activations_match_the_arc_cosine_kernels) {
  const Ball pi = Ball::pi(2 * bits);
  for (const Rational& correlation : correlations()) BOOST_TEST_CONTEXT(correlation) {
      const Ball rho = ball(correlation);
      const Ball angle = rho.map(arb_asin);
      BOOST_TEST(matches(residual({"sign", 3}, {"sign"}, rho), 2 * (angle - rho) / pi));
      BOOST_TEST(matches(residual({"relu", 4}, {"relu"}, rho), (sqrt(1 - rho * rho) + rho * angle - 1) / pi));
    }
}

// Adding log(exp(x)) leaves the cross term alone, and hides the structure, so the series is used.
BOOST_AUTO_TEST_CASE(the_series_and_the_closed_forms_agree_away_from_the_centre) {
  const Input second = {"min(relu(x+1),2)-sign(x+2)", 0.5_q, -0.3_q};
  for (const Rational& correlation : {-0.6_q, 0.3_q}) {
    BOOST_TEST(matches(residual({"abs(x-1)+sign(x)", 2, 0.7_q}, second, ball(correlation)),
                       residual({"abs(x-1)+sign(x)+log(exp(x))", 2, 0.7_q}, second, ball(correlation))));
  }
}

// At a tiny correlation the series is short, and what it leaves out is far above the errors of its terms.
BOOST_AUTO_TEST_CASE(the_series_counts_its_tail) {
  const Input relu = {"relu(x)+log(exp(x))"};
  for (const long exponent : {-24, -36, -44}) {
    const Ball rho = ldexp(ball(1), exponent);
    const Ball truth = (sqrt(1 - rho * rho) + rho * rho.map(arb_asin) - 1) / (2 * Ball::pi(2 * bits));
    BOOST_TEST(matches(residual(relu, relu, rho), truth), exponent);
  }
}

BOOST_AUTO_TEST_CASE(a_correlation_that_may_be_one_holds_its_neighbours) {
  const Rational near = 1 - ldexp(1_q, -60);
  const Ball both = hull(ball(near), ball(1));
  for (const Input& input : {Input{"tanh", 0.25_q, 1}, Input{"relu", 2, -1}, Input{"sign", 1, 0.5_q}}) {
    const Ball found = residual(input, input, both);
    BOOST_TEST(matches(found, residual(input, input, ball(near)), 25), input.activation);
    BOOST_TEST(matches(found, residual(input, input, ball(1)), 25), input.activation);
  }
}

// E[relu(X) (Y^2 - 1)] = rho^2 / sqrt(2 pi), which is the one term of the series.
BOOST_AUTO_TEST_CASE(a_kink_meets_a_polynomial_at_any_correlation) {
  for (const Rational& rho : {0.2_q, 0.99995_q, 1e-15_q - 1}) {
    const Ball truth = ball(rho * rho) / sqrt(2 * Ball::pi(2 * bits));
    BOOST_TEST(matches(residual({"relu"}, {"x^2"}, ball(rho)), truth, 90), rho);
  }
}

// As erf(x) = E sign(x + N / sqrt 2), each pair of terms has the arcsine kernel at a smaller correlation.
BOOST_AUTO_TEST_CASE(jumps_beside_smooth_parts_match_the_arcsine_kernel) {
  const auto kernel = [](const Ball& u) { return 2 * (u.map(arb_asin) - u) / Ball::pi(2 * bits); };
  const Ball mixed = sqrt(ball(Rational(2, 3)));
  const auto truth = [&](const Ball& rho) { return kernel(rho) + 2 * kernel(rho * mixed) + kernel(rho * 2 / 3); };
  const Input both = {"sign(x)+erf(x)"};
  for (const Ball& rho : {ball(-0.5_q), ball(0.99_q)}) {
    BOOST_TEST(matches(residual(both, both, rho), truth(rho)));
    BOOST_TEST(matches(residual(both, {"erf"}, rho), kernel(rho * mixed) + kernel(rho * 2 / 3)));
  }
  const Ball near = ball(1 - ldexp(1_q, -80));
  const Ball found = residual(both, both, hull(near, ball(1)));
  BOOST_TEST((matches(found, truth(near), 30) && matches(found, truth(ball(1)), 30)));
  const Ball spread = residual(both, {"erf"}, ball(0.999_q).widened(ball(1e-12_q)));
  for (const Ball& rho : {ball(0.999_q - 1e-12_q), ball(0.999_q + 1e-12_q)}) {
    BOOST_TEST(matches(spread, kernel(rho * mixed) + kernel(rho * 2 / 3), 25));
  }
}

BOOST_AUTO_TEST_CASE(opposite_parities_beyond_the_affine_part_share_nothing) {
  for (const char* odd : {"tanh", "sigmoid"}) {
    for (const char* even : {"relu", "gelu", "cos"}) BOOST_TEST(residual({odd}, {even}, ball(0.9_q)).is_zero());
  }
  BOOST_TEST(residual({"tanh"}, {"relu6"}, ball(0.5_q)).is_nonzero());
}
