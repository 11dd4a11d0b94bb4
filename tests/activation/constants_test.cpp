// The Gaussian constants against closed forms, and against values from mpmath's quadrature.
#include <boost/test/unit_test.hpp>

#include "rmtcert/activation/activation.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"

namespace {

using namespace rmtcert;
using test::agrees;

constexpr int truth_bits = 2000;

std::vector<Value> fields(const char* text, const Rational& variance = 1, int digits = 30) {
  return Activation(text).quantity(variance).evaluate({}, Accuracy::digits(digits));
}

Ball ball(const Rational& x) { return {x, truth_bits}; }

/// A decimal whose first 34 digits are right.
Ball decimal(const char* text) { return ball(Rational::parse(text)) * Ball(1).widened(ball(1e-34_q)); }

void check_same(const char* text, const char* other, const Rational& variance, int digits) {
  const std::vector<Value> found = fields(text, variance, digits);
  const std::vector<Value> truth = fields(other, variance, digits + 10);
  for (std::size_t i = 0; i < 3; ++i)
    BOOST_TEST(agrees(found[i], truth[i].enclosure()), text << " at " << variance << ", field " << i);
}

}  // namespace

BOOST_AUTO_TEST_CASE(names_and_expressions_agree_with_independent_quadrature) {
  struct Case {
    const char *text, *variance, *mean, *eta, *zeta;
  };
  const Case cases[] = {
#include "activation/quadrature_cases.ipp"
  };
  for (const Case& each : cases) BOOST_TEST_CONTEXT(each.text << " at " << each.variance) {
      const std::vector<Value> found = fields(each.text, Rational::parse(each.variance));
      BOOST_TEST(agrees(found[0], decimal(each.mean)));
      BOOST_TEST(agrees(found[1], decimal(each.eta)));
      BOOST_TEST(agrees(found[2], decimal(each.zeta)));
    }
}

BOOST_AUTO_TEST_CASE(elementary_activations_match_textbook_formulas_at_every_scale) {
  const Ball pi = Ball::pi(truth_bits);
  for (const Rational& variance : {1e-16_q, "7/3"_q, 1e8_q}) BOOST_TEST_CONTEXT(variance) {
      const Ball v = ball(variance);
      const std::vector<Value> leaky = fields("leaky_relu(1/5)", variance, 300);
      BOOST_TEST(agrees(leaky[0], 4 * sqrt(v / (2 * pi)) / 5));
      BOOST_TEST(agrees(leaky[1], v * (13 - 8 / pi) / 25));
      BOOST_TEST(agrees(leaky[2], variance * Rational(9, 25)));
      const std::vector<Value> cosine = fields("cos", variance, 300);
      BOOST_TEST(agrees(cosine[0], exp(-v / 2)));
      BOOST_TEST(agrees(cosine[1], (1 - exp(-v)) * (1 - exp(-v)) / 2));
      const std::vector<Value> sine = fields("sin", variance, 300);
      BOOST_TEST(agrees(sine[1], (1 - exp(-2 * v)) / 2));
      BOOST_TEST(agrees(sine[2], v * exp(-v)));
    }
}

// The first spelling of each pair has no closed form here, and the second has.
BOOST_AUTO_TEST_CASE(quadrature_agrees_with_closed_forms) {
  for (const Rational& variance : {1e-16_q, 2_q, 1e8_q}) {
    check_same("1*erf(x)", "erf", variance, 40);
    check_same("1*gelu(x)", "gelu", variance, 40);
    check_same("max(x,0)+min(exp(x)-1,0)", "relu(x)+exp(min(x,0))-1", variance, 30);
  }
  check_same("1*gelu(x)", "gelu", 1, 200);
  check_same("sqrt(x^2)", "abs", 3, 20);
  check_same("sign(tanh(x-1/3))*x", "sign(x-1/3)*x", 3, 100);
  check_same("relu(x)+log(exp(x))", "relu(x)+x", 1, 30);
}

// E exp(c x^2) = (1 - 2 c v)^(-1/2). Most of this integral lies where a bounded activation's would be negligible.
BOOST_AUTO_TEST_CASE(tails_are_counted) {
  const std::vector<Value> found = fields("exp(0.24*x^2)");
  const Ball mean = 1 / sqrt(ball(0.52_q));
  BOOST_TEST(agrees(found[0], mean));
  BOOST_TEST(agrees(found[1], 5 - mean * mean));
}

BOOST_AUTO_TEST_CASE(enclosures_at_few_bits_hold_the_truth) {
  for (const char* text : {"tanh", "abs(sin(x))", "exp(x^2/5)", "max(x,tanh(x))", "x*sigmoid(x)-1"}) {
    const ActivationConstants constants = Activation(text).constants();
    for (const Real& field : {constants.mean, constants.eta, constants.zeta, constants.delta}) {
      BOOST_TEST(field.enclose(20).overlaps(field.enclose(128)), text);
    }
    BOOST_TEST(constants.delta.enclose(128).accurate_bits() > 100, text);
  }
}

// tanh(sN) = sN - (sN)^3 / 3 + ..., whose third Hermite coefficient gives delta = (2/3) s^6 (1 + O(s^2)).
BOOST_AUTO_TEST_CASE(delta_keeps_its_digits_at_a_small_scale) {
  const Ball ratio = Activation("tanh").constants(1e-16_q).delta.enclose(64) / ball(1e-48_q);
  BOOST_TEST(ball(Rational(2, 3)).widened(ball(1e-14_q)).encloses(ratio));
}

BOOST_AUTO_TEST_CASE(an_unaffordable_integral_is_undecided_and_still_enclosed) {
  const std::vector<Value> found = fields("sin(x^2)", 1e16_q, 16);
  BOOST_TEST((found[1].status() == Status::undecided));
  BOOST_TEST(found[1].reason().find("budget") != std::string::npos);
  BOOST_TEST(found[1].enclosure().contains(Rational(1, 2)));
}

// sigmoid(x) = (1 + tanh(x / 2)) / 2, so eta = s^2 / 16 and delta = s^6 / 384, each to a relative O(s^2). With
// x / (1 + |x|) = x - x |x| + ..., delta = s^4 (E N^4 - (E |N|^3)^2) = s^4 (3 - 8 / pi), to a relative O(s).
BOOST_AUTO_TEST_CASE(a_vanishing_scale_loses_no_digits) {
  const Rational v = 1e-1800_q;
  const Ball one = ball(1).widened(ball(1e-500_q));
  const std::vector<Value> found = fields("sigmoid", v, 100);
  BOOST_TEST((agrees(found[1], one * ball(v / 16)) && agrees(found[2], one * ball(v / 16))));
  const auto has_delta = [&](const char* text, const Ball& truth) {
    const Ball delta = Activation(text).constants(v).delta.enclose(128);
    return delta.overlaps(one * truth) && delta.accurate_bits() > 100;
  };
  BOOST_TEST(has_delta("sigmoid", ball(v * v * v / 384)));
  BOOST_TEST(has_delta("1+x/(1+abs(x))", ball(v * v) * (3 - 8 / Ball::pi(truth_bits))));
}

BOOST_AUTO_TEST_CASE(taylor_polynomials_agree_with_closed_forms) {
  check_same("1*gelu(x)", "gelu", 1e-40_q, 150);
  check_same("log(exp(x))+relu(x)+cos(3*x)", "x+relu(x)+cos(3*x)", 1e-40_q, 150);
  check_same("log(exp(x))+(1e20*x)^60", "x+(1e20*x)^60", 1e-40_q, 20);      // of a higher degree than is first tried
  check_same("log(exp(x))+relu(x-1e-20)", "x+relu(x-1e-20)", 1e-40_q, 20);  // a kink within the disc
}

// E exp(-a (N - b)^2) = exp(-a b^2 / (1 + 2 a)) / sqrt(1 + 2 a)
BOOST_AUTO_TEST_CASE(narrow_features_are_found) {
  const Ball a = ball(1e12_q);
  const Ball mean = exp(-a * ball(0.37_q * 0.37_q) / (1 + 2 * a)) / sqrt(1 + 2 * a);
  BOOST_TEST(agrees(fields("tanh(x)+exp(-1e12*(x-0.37)^2)", 1, 16)[0], mean));
  check_same("relu(1e-3-abs(x-0.37))*log(exp(x))", "relu(1e-3-abs(x-0.37))*x", 1, 16);
}

// With c = 1 + 2 a, the bump exp(-a (x - b)^2) has the mean exp(-a b^2 / c) / sqrt(c), and E[N f] is 2 a b / c times
// it.
BOOST_AUTO_TEST_CASE(a_lone_bump_keeps_the_digits_of_every_field) {
  const auto mean_of = [](const Rational& a, const Rational& b) {
    return exp(ball(-a * b * b / (1 + 2 * a))) / sqrt(ball(1 + 2 * a));
  };
  for (const auto& [a, b] : {std::pair(1e6_q, 0_q), std::pair(1e12_q, 0.3_q), std::pair(1_q, 30_q)}) {
    const std::string text = "exp(-" + a.to_string() + "*(x-" + b.to_string() + ")^2)";
    const std::vector<Value> found = fields(text.c_str(), 1, 25);
    const Ball mean = mean_of(a, b);
    const Ball first = mean * ball(2 * a * b / (1 + 2 * a));
    BOOST_TEST((agrees(found[0], mean) && found[0].enclosure().accurate_bits() > 90), text);
    BOOST_TEST(agrees(found[1], mean_of(2 * a, b) - mean * mean), text);
    BOOST_TEST((agrees(found[2], first * first) && found[2].enclosure().accurate_bits() > 90), text);
  }
}

BOOST_AUTO_TEST_CASE(only_a_closed_form_is_asked_for_thousands_of_digits) {
  BOOST_CHECK_EXCEPTION(fields("tanh", 1, 5000), InputError, [](const InputError& error) {
    return std::string(error.what()).find("2,200 digits") != std::string::npos;
  });
  BOOST_TEST(agrees(fields("erf", 0.5_q, 5000)[1], Rational(1, 3)));
}

BOOST_AUTO_TEST_CASE(an_irrational_variance_keeps_the_zeros_of_symmetry) {
  const Real pi = Real::computed(Ball::pi);
  const ActivationConstants even = Activation("abs").constants_at(pi);
  BOOST_TEST((even.zeta.is_zero() && Activation("3*x").constants_at(pi).delta.is_zero()));
  BOOST_TEST((even.eta.enclose(128).overlaps(Ball::pi(200) - 2) && even.eta.enclose(128).accurate_bits() > 120));
}
