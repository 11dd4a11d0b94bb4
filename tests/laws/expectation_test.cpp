// Expectations, tails and spreads against closed forms.
#include <boost/test/unit_test.hpp>

#include "laws/law_model.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"

BOOST_AUTO_TEST_SUITE(expectations)

using namespace rmtcert;
using test::agrees;

Ball fine(const Rational& x) { return {x, 1024}; }
Ball gamma_of(const Rational& x) { return fine(x).map(arb_gamma); }
Covariance of_ratio(const Rational& ratio) { return Covariance::marchenko_pastur(ratio); }

/// The moment of any order s of the law of a product of `factors` square matrices: a Fuss-Catalan number.
Ball fuss_catalan(int factors, const Rational& s) {
  return gamma_of((factors + 1) * s + 1) / (gamma_of(s + 1) * gamma_of(factors * s + 2));
}

void check_not_integrable(const Law& law, const char* function, const char* words) {
  BOOST_CHECK_EXCEPTION(std::ignore = law.expect(function), InputError, [&](const InputError& error) {
    return std::string(error.what()).find(words) != std::string::npos;
  });
}

BOOST_AUTO_TEST_CASE(functions_that_are_analytic_on_the_bulk) {
  const Accuracy digits = Accuracy::digits(25);
  BOOST_TEST(agrees(of_ratio(0.5_q).expect("1/x", digits), 2_q));
  BOOST_TEST(agrees(of_ratio(0.5_q).expect("log", digits), log(fine(2)) - 1));
  // These two are from mpmath's quadrature of the density.
  const auto rounded = [](const Rational& x) { return fine(x).widened(fine(1e-34_q)); };
  BOOST_TEST(agrees(of_ratio(0.5_q).expect("log(x)^2", digits), rounded(0.81728066397373154363664334474967714_q)));
  BOOST_TEST(agrees(of_ratio(4).expect("exp(-x)", digits), rounded(0.76649504468271923713439173041946618_q)));
  // Page's entropy, in which the atom counts by the limit of x log x.
  BOOST_TEST(agrees(of_ratio(4).expect("x*log(x)"), log(fine(4)) + fine(0.125_q)));
}

BOOST_AUTO_TEST_CASE(a_pole_in_a_gap_gives_the_transform) {
  const Covariance law(Spectrum({1, 10}, {1, 1}), 40);
  BOOST_TEST(agrees(law.expect("1/(3-x)"), law.stieltjes(3, 0, Accuracy::digits(30)).re.enclosure()));
}

// The mean of 1 / x is 1 / (1 - c), and G(4 + d) = (1 - sqrt(d / (4 + d))) / 2 at ratio 1.
BOOST_AUTO_TEST_CASE(a_pole_just_outside_the_support_is_not_refused) {
  const Accuracy digits = Accuracy::digits(4);
  BOOST_TEST(agrees(of_ratio(1 - 1e-8_q).expect("1/x", digits), 1e8_q));
  BOOST_TEST(agrees(of_ratio(1).expect("1/(4+1e-15-x)", digits), (1 - sqrt(fine(1e-15_q / (4 + 1e-15_q)))) / 2));
}

BOOST_AUTO_TEST_CASE(polynomials_are_exact) {
  BOOST_TEST((of_ratio(0.5_q).expect("(x-1)^2").exact() == 0.5_q && of_ratio(3).expect("x-1").exact() == 0_q));
  const std::vector<Value> spread = Covariance::marchenko_pastur(2, 3).variance_quantity().evaluate({});
  BOOST_TEST((spread[0].exact() == 18_q && agrees(spread[1], sqrt(fine(18)))));
}

// At ratio 1, x = 2 + 2 cos(t) has the density (1 - cos(t)) / pi on [0, pi].
BOOST_AUTO_TEST_CASE(kinks_and_jumps_inside_the_bulk) {
  const Ball pi = Ball::pi(1024);
  BOOST_TEST(agrees(of_ratio(1).expect("relu(x-2)"), 2 / pi - fine(0.5_q)));
  BOOST_TEST(agrees(of_ratio(1).expect("x*step(x-2)+3"), fine(3.5_q)));
}

BOOST_AUTO_TEST_CASE(singularities_at_a_hard_edge) {
  BOOST_TEST(agrees(of_ratio(1).expect("sqrt(x)"), fuss_catalan(1, 0.5_q)));
  BOOST_TEST(agrees(Quartic({1, 1}, 1, 0).expect("x^(-1/8)"), fuss_catalan(1, -0.125_q)));
  BOOST_TEST(agrees(Dyson({1, 1}).expect("log(x)"), -2_q));
}

// G(-x) x is what the bound is on, and it tends to the bound as x tends to 0.
BOOST_AUTO_TEST_CASE(the_growth_at_a_hard_edge_is_a_sharp_bound) {
  const std::vector<Law> laws = {Covariance(Spectrum({0, 1, 5}), 2),
                                 Quartic({2, 2}, 3, 1),
                                 Dyson({1, 1}, 2),
                                 Dyson({3, 3}),
                                 Dyson({1, 0.25_q}),
                                 Dyson({0.5_q, 1}, 5)};
  for (const Law& law : laws) {
    const auto [factor, exponent] = law.model()->hard_edge_growth(128).value();
    for (const Rational& x : {1e-30_q, 1e-3_q, 10_q}) {
      const Ball u = -fine(x) * law.stieltjes(-x, 0, Accuracy::digits(60)).re.enclosure() - law.cdf(0).enclosure();
      const Ball share = u / (factor * pow(fine(x), fine(exponent)));
      BOOST_TEST((is_less(share, 1) == Truth::yes && (x > 1e-20_q || share.approximate() > 0.999)), share);
    }
  }
}

BOOST_AUTO_TEST_CASE(what_is_not_integrable_is_refused_with_its_place) {
  check_not_integrable(of_ratio(4), "1/x", "the atom at 0");
  check_not_integrable(of_ratio(4), "log(x)", "the atom at 0");
  check_not_integrable(of_ratio(1), "1/x", "the hard edge");
  check_not_integrable(of_ratio(1), "1/sqrt(x)", "the hard edge");
  check_not_integrable(Dyson({1, 1}), "x^(-0.4)", "x^0.333");
  check_not_integrable(of_ratio(0.5_q), "1/(x-1)", "near x = 1");
  check_not_integrable(of_ratio(0.5_q), "log(y)", "'y' is not");
}

// Within d of the top edge 4, the density at ratio 1 is sqrt(d) / (4 pi), to a relative O(d).
BOOST_AUTO_TEST_CASE(the_upper_tail_keeps_its_digits) {
  const Covariance law = of_ratio(1);
  const Ball tail = fine(1e-60_q) / (6 * Ball::pi(1024));
  BOOST_TEST(agrees(law.sf(4 - 1e-40_q), tail.widened(tail * fine(1e-39_q))));
  BOOST_TEST((law.sf(4).exact() == 0_q && law.sf(-1).exact() == 1_q && of_ratio(4).sf(0).exact() == 0.25_q));
  const std::vector point = {tail.midpoint().lower()};
  BOOST_TEST(
      agrees(law.isf_quantity().evaluate(point, Accuracy::digits(50))[0], fine(4 - 1e-40_q).widened(fine(1e-70_q))));
  BOOST_TEST(agrees(law.logpdf_quantity().evaluate(std::vector{2_q})[0], -log(2 * Ball::pi(1024))));
  BOOST_TEST(law.logpdf_quantity().evaluate(std::vector{5_q})[0].to_string() == "-inf");
}

BOOST_AUTO_TEST_SUITE_END()
