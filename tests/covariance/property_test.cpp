#include <complex>
#include <numbers>

#include "rmtcert/laws/covariance.hpp"
#include "support/agreement.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using test::agrees;

namespace {

struct Case {
  Spectrum population;
  Rational n;
};

Case draw_case(test::Sampler& draw, int size) {
  const double decades = draw.decades(-2, 1);
  std::vector<Rational> eigenvalues;
  std::vector<Rational> multiplicities;
  for (int entry = 0; entry < size; ++entry) {
    eigenvalues.push_back(entry > 0 && draw.integer(0, 7) == 0 ? Rational() : draw.positive(-decades, decades));
    multiplicities.emplace_back(draw.integer(1, 9));
  }
  const Spectrum population{Array(eigenvalues), Array(multiplicities)};
  return {population, population.rank() * (draw.integer(0, 5) == 0 ? 1 : draw.positive(-1.5, 4))};
}

/// G by plain iteration of kappa = -z + kappa df1 / n, which converges to the right root off the axis.
std::complex<double> iterated_stieltjes(const Case& model, std::complex<double> z) {
  std::vector<std::pair<double, double>> entries;
  for (std::size_t entry = 0; entry < model.population.size(); ++entry) {
    entries.emplace_back(model.population.enclose(entry, 64).approximate(),
                         model.population.multiplicity(entry).to_double());
  }
  const double n = model.n.to_double();
  std::complex<double> kappa = -z;
  std::complex<double> trace;
  for (int step = 0; step < 3000; ++step) {
    std::complex<double> df1;
    trace = 0;
    for (const auto& [eigenvalue, copies] : entries) {
      df1 += copies * eigenvalue / (eigenvalue + kappa);
      trace += copies / (eigenvalue + kappa);
    }
    kappa = (kappa - z + kappa * df1 / n) / 2.0;
  }
  return kappa / z * trace / model.population.dimension().to_double();
}

/// The integral of f times the density over a bulk with soft edges, by the midpoint rule in the angle.
template <class Function>
double integrate(const Law& law, const SupportInterval& bulk, Function f) {
  constexpr int nodes = 120;
  const double radius = (bulk.right.to_double() - bulk.left.to_double()) / 2;
  double total = 0;
  for (int node = 0; node < nodes; ++node) {
    const double angle = std::numbers::pi * (node + 0.5) / nodes;
    const double x = bulk.left.to_double() + radius * (1 - std::cos(angle));
    total += f(x) * law.density(Rational::from_double(x)).to_double() * radius * std::sin(angle);
  }
  return total * std::numbers::pi / nodes;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(properties)

BOOST_AUTO_TEST_CASE(the_root_off_the_axis_is_the_one_that_iteration_finds) {
  test::Sampler draw;
  for (int trial = 0; trial < 60; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const Case model = draw_case(draw, draw.integer(1, 6));
      const Rational x = draw.rational();
      const Rational imag = abs(x) * draw.positive(-0.7, 1) + 1;
      const ComplexValue g = Covariance(model.population, model.n).stieltjes(x, imag);
      const std::complex<double> expected = iterated_stieltjes(model, {x.to_double(), imag.to_double()});
      BOOST_TEST(std::abs(std::complex(g.re.to_double(), g.im.to_double()) - expected) < 1e-6 * std::abs(expected));
    }
}

// The support and the root at a point are proved by separate arguments, which must agree.
BOOST_AUTO_TEST_CASE(the_density_is_positive_in_each_bulk_and_zero_in_each_gap) {
  test::Sampler draw;
  for (int trial = 0; trial < 60; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const Case model = draw_case(draw, trial == 0 ? 250 : draw.integer(1, 7));
      const Covariance law(model.population, model.n);
      Rational below;
      for (const SupportInterval& bulk : law.edges(Accuracy::digits(30))) {
        below += bulk.mass.exact().value();
        if (bulk.right.exact() == Rational(0)) continue;
        const Rational left = bulk.left.enclosure().upper();
        const Rational right = bulk.right.enclosure().lower();
        const Rational inside = left + (right - left) * Rational(draw.integer(1, 999), 1000);
        const Rational step = right * 1e-25_q;
        BOOST_TEST(law.density(right - step).to_double() > 0);
        BOOST_TEST((law.density(right + step).exact() == Rational(0)));
        BOOST_TEST((law.cdf(right + step).exact() == below));
        BOOST_TEST(law.cdf(right - step).to_double() == below.to_double(), boost::test_tools::tolerance(1e-14));
        BOOST_TEST(agrees(law.density(inside), -law.stieltjes(inside, step * 1e-20_q, Accuracy::digits(60))
                                                       .im.enclosure()
                                                       .widened(law.density(inside).enclosure() * Ball(1e-20_q, 64)) /
                                                   Ball::pi(128)));
      }
      BOOST_TEST(below == 1);
    }
}

BOOST_AUTO_TEST_CASE(closed_forms_match_quadrature_of_the_density) {
  const Covariance law(Spectrum({1, 20, 0}, {390, 10, 25}), 100);
  const std::vector<SupportInterval> support = law.edges();
  BOOST_TEST_REQUIRE(support.size() == 3U);
  const auto close = boost::test_tools::tolerance(1e-11);
  double logdet = support[0].mass.to_double() * std::log(0.5);
  double moment = 0;
  for (const SupportInterval& bulk : {support[1], support[2]}) {
    BOOST_TEST(integrate(law, bulk, [](double) { return 1.0; }) == bulk.mass.to_double(), close);
    logdet += integrate(law, bulk, [](double x) { return std::log(x + 0.5); });
    moment += integrate(law, bulk, [](double x) { return std::pow(x, 5); });
  }
  BOOST_TEST(logdet == law.logdet(0.5_q).to_double(), close);
  BOOST_TEST(moment == law.moment(5).to_double(), close);
}

BOOST_AUTO_TEST_CASE(the_distribution_function_has_the_density_as_its_slope) {
  const Covariance law(Spectrum::power_law({3, 2}, 300), 200);
  const Accuracy accuracy = Accuracy::digits(40);
  for (const Rational& x : {1e-4_q, 1e-3_q, 1e-2_q}) {
    const Ball rise = law.cdf(x + 1e-18_q, accuracy).enclosure() - law.cdf(x - 1e-18_q, accuracy).enclosure();
    BOOST_TEST(agrees(law.density(x), (rise * Ball(5e17_q, 200)).widened(Ball(1e-20_q, 64))));
  }
  const Rational point = law.quantile(0.7_q, accuracy).enclosure().lower();
  BOOST_TEST(law.cdf(point).enclosure().widened(Ball(1e-35_q, 64)).contains(0.7_q));
}

BOOST_AUTO_TEST_CASE(low_moments_are_exact_polynomials_in_the_traces) {
  const Covariance law(Spectrum({{1, 3}, 2, 0}, {3, 2, 1}), 7);
  const Rational first = 5;
  const Rational second = Rational(1, 3) + 8;
  const Rational third = Rational(1, 9) + 16;
  BOOST_TEST((law.moment(1).exact() == first / 6));
  BOOST_TEST((law.moment(2).exact() == (second + first * first / 7) / 6));
  BOOST_TEST((law.moment(3).exact() == (third + 3 * first * second / 7 + first * first * first / 49) / 6));
}

BOOST_AUTO_TEST_SUITE_END()
