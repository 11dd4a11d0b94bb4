// The closed forms for the distribution function, moments and log-determinant, against quadrature of the density.
#include <boost/math/quadrature/tanh_sinh.hpp>
#include <boost/test/unit_test.hpp>

#include "laws/closed_forms.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"

using namespace rmtcert;
using test::agrees;

namespace {

/// One bulk; two; an atom; hard edges of both kinds; an atom beside a hard edge; a hard edge from psi = 1.
std::vector<Law> sample_laws() {
  return {Quartic({0.5_q, 2}, 1, 0.5_q),
          Quartic({0.1_q, 0.2_q}, 1, 0.9_q),
          Quartic({3, 0.5_q}, 2, 0.7_q),
          Quartic({2, 2}, 1, 0.5_q),
          Dyson({1, 1}),
          Dyson({1, 0.5_q}),
          Dyson({0.5_q, 1}, 3),
          Dyson({0.5_q, 3})};
}

/// The integral of f against the law, up to `limit`.
template <class Function>
double integrate(const Law& law, Function f, double limit = 1e300) {
  const Quantity density = law.density_quantity();
  const auto integrand = [&](double x) { return f(x) * density.evaluate_binary64(std::vector{x})[0]; };
  boost::math::quadrature::tanh_sinh<double> rule(10, 1e-60);
  double sum = 0;
  for (const auto& [left, right, mass] : law.edges()) {
    const double end = std::min(right.to_double(), limit);
    if (right.exact() == 0) sum += f(0) * mass.to_double();
    if (left.to_double() < end) sum += rule.integrate(integrand, left.to_double(), end, 1e-11);
  }
  return sum;
}

double one(double /*x*/) { return 1; }

}  // namespace

BOOST_AUTO_TEST_CASE(closed_forms_agree_with_quadrature, *boost::unit_test::tolerance(1e-10)) {
  for (const Law& law : sample_laws()) {
    Rational total;
    for (const auto& [left, right, mass] : law.edges()) {
      total += *mass.exact();
      BOOST_TEST(integrate(law, one, right.to_double()) == total.to_double());
      const double x = 0.6 * left.to_double() + 0.4 * right.to_double();
      BOOST_TEST(law.cdf(Rational::from_double(x)).to_double() == integrate(law, one, x));
    }
    BOOST_TEST(total == 1);
    BOOST_TEST(law.moment(5).to_double() == integrate(law, [](double x) { return std::pow(x, 5); }));
    BOOST_TEST(law.logdet(0.25_q).to_double() == integrate(law, [](double x) { return std::log(x + 0.25); }));
    if (law.cdf(0).exact() == 0) {
      BOOST_TEST(law.logdet(0).to_double() == integrate(law, [](double x) { return std::log(x); }));
    } else {
      BOOST_TEST(law.logdet(0).to_string() == "-inf");
    }
  }
}

BOOST_AUTO_TEST_CASE(moments_are_the_known_rationals) {
  Rational binomial = 1;  // C(3k, k)
  for (long k = 1; k <= 200; ++k) {
    binomial *= Rational(3 * (3 * k - 1) * (3 * k - 2), 2 * k * (2 * k - 1));
    if (k < 6 || k % 50 == 0) BOOST_TEST(agrees(Dyson({1, 1}).moment(k, Accuracy::digits(30)), binomial / (2 * k + 1)));
  }
  const Quartic law({3, 7}, 2, 0.5_q);
  BOOST_TEST((law.moment(0).exact() == 1 && law.moment(1).exact() == 2));
  BOOST_TEST((law.moment(2).exact() == Rational(10, 7) * 4 + 0.25_q / 7));
  BOOST_CHECK_THROW(std::ignore = law.moment(-1), InputError);
}

BOOST_AUTO_TEST_CASE(quantiles_invert_the_distribution_function) {
  for (const Law& law : sample_laws()) {
    const Rational atom = *law.cdf(0).exact();
    BOOST_TEST((law.quantile(atom).exact() == 0));
    for (const Rational& p : {atom + 1e-40_q, (2 * atom + 1) / 3, 1 - 1e-40_q}) {
      const Value x = law.quantile(p, Accuracy::digits(45));
      BOOST_TEST_REQUIRE(x.is_certified());
      BOOST_TEST(law.cdf(x.enclosure().lower(), Accuracy::digits(150)).enclosure().lower() <= p);
      BOOST_TEST(law.cdf(x.enclosure().upper(), Accuracy::digits(150)).enclosure().upper() >= p);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_quantile_at_a_gap_is_its_left_end) {
  const Quartic law({0.1_q, 0.2_q}, 1, 0.9_q);
  BOOST_TEST(agrees(law.quantile(0.8_q), law.edge(2).enclose(200)));
  BOOST_TEST(agrees(law.quantile(0.8_q + 1e-60_q), law.edge(3).enclose(200).widened(test::ball(1e-30_q))));
  BOOST_TEST(agrees(law.quantile(1), law.edge(4).enclose(200)));
  BOOST_TEST((law.cdf(law.edge(3)).exact() == 0.8_q));
  BOOST_CHECK_THROW(std::ignore = law.quantile(1.5_q), InputError);
}
