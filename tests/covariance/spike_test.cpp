// Spikes, shrinkage and the ways to state a population, against closed forms and a simulation.
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <random>

#include "numeric/lapack.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"

BOOST_AUTO_TEST_SUITE(spikes)

using namespace rmtcert;
using test::agrees;

Ball fine(const Rational& x) { return {x, 512}; }
/// A value from an independent solver, good to 34 digits.
Ball rounded(const Rational& x) { return fine(x) * Ball(1).widened(fine(1e-33_q)); }
Covariance three_bulks() { return Covariance::with_weights({1, 3, 10}, {0.2_q, 0.4_q, 0.4_q}, 0.1_q); }

// Baik, Ben Arous and Peche, and Paul: above 1 + sqrt(c) the eigenvalue is at l (1 + c / (l - 1)), and the overlap is
// (1 - c / (l - 1)^2) / (1 + c / (l - 1)). The best estimate for it is 1 + (l - 1) times the overlap.
BOOST_AUTO_TEST_CASE(the_white_spike_model) {
  const Covariance law = Covariance::marchenko_pastur(0.25_q, 2);
  const Spike above = law.spike(6);
  BOOST_TEST((agrees(above.threshold, 3_q) && above.location.exact() == 6.75_q && above.overlap.exact() == "5/6"_q));
  BOOST_TEST(agrees(law.shrinkage(6.75_q), 2 + 4 * "5/6"_q));
  for (const Rational& weak : {2.001_q, 3_q}) {
    BOOST_TEST((agrees(law.spike(weak).location, 4.5_q) && law.spike(weak).overlap.exact() == 0_q));
  }
  const Spike across = law.spike(Real::between(2.999_q, 3.001_q));
  BOOST_TEST((across.overlap.enclosure().contains(0) &&
              across.overlap.enclosure().encloses(law.spike(3.001_q).overlap.enclosure())));
  for (const Rational& inside : {2_q, 1_q, -1_q}) BOOST_CHECK_THROW(std::ignore = law.spike(inside), InputError);
}

BOOST_AUTO_TEST_CASE(a_white_population_is_recovered_by_shrinkage) {
  for (const Rational& x : {0_q, 3_q, 10_q, 27_q})
    BOOST_TEST(agrees(Covariance::marchenko_pastur(4, 3).shrinkage(x), 3_q));
  BOOST_CHECK_THROW(std::ignore = Covariance::marchenko_pastur(0.5_q).shrinkage(0), InputError);
}

BOOST_AUTO_TEST_CASE(three_bulks_match_an_independent_solver) {
  const Accuracy digits = Accuracy::digits(25);
  const Spike spike = three_bulks().spike(20, digits);
  BOOST_TEST(agrees(spike.threshold, rounded(12.004621000515349098777740173428942_q)));
  BOOST_TEST(agrees(spike.location, rounded(20.962229102167182662538699690402477_q)));
  BOOST_TEST(agrees(spike.overlap, rounded(0.91469177149518941380222960697557404_q)));
  BOOST_TEST(agrees(three_bulks().shrinkage(2.98_q, digits), rounded(3.1497840446320445400451283475892667_q)));
  BOOST_CHECK_THROW(std::ignore = Covariance::with_weights({1, 2}, {1, -1}, 1), InputError);
}

BOOST_AUTO_TEST_CASE(a_simulated_spike_is_where_the_formulas_put_it) {
  constexpr long p = 201;
  constexpr long n = 400;
  constexpr int trials = 12;
  std::mt19937_64 engine(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must be repeatable
  std::normal_distribution<double> normal;
  double location = 0;
  double overlap = 0;
  for (int trial = 0; trial < trials; ++trial) {
    detail::DoubleMatrix samples(n, p);
    for (long i = 0; i < n * p; ++i)
      samples(i / p, i % p) = normal(engine) * std::sqrt(i % p == 0 ? 9 : 1 + i % p % 2 * 2);
    const auto [values, vectors, has_converged] =
        detail::solve_eigenproblem(detail::multiply(samples, samples, detail::Transpose::first));
    location += values.back() / n / trials;
    overlap += std::pow(vectors(p - 1, 0), 2) / trials;
  }
  // The standard errors are about 0.18 and 0.012. With no noise, the two would be 9 and 1.
  const Spike spike = Covariance(Spectrum({1, 3}, {100, 100}), n).spike(9);
  BOOST_TEST(std::abs(location - spike.location.to_double()) < 0.6);
  BOOST_TEST(std::abs(overlap - spike.overlap.to_double()) < 0.05);
}

// The first matrix has the eigenvalues 1, 1 and 4, and the second 0 and 5. The last has (3 +- sqrt 5) / 2.
BOOST_AUTO_TEST_CASE(a_matrix_gives_the_law_of_its_true_eigenvalues) {
  const Accuracy digits = Accuracy::digits(30);
  const auto matrix = [](std::vector<Rational> entries, std::size_t size) {
    return DenseCovariance(Array(std::move(entries), size));
  };
  for (const auto& [dense, spectrum] : {std::pair(matrix({2, 1, 1, 1, 2, 1, 1, 1, 2}, 3), Spectrum({1, 1, 4})),
                                        std::pair(matrix({1, 2, 2, 4}, 2), Spectrum({0, 5})),
                                        std::pair(matrix({1, 2, 2, 1}, 2).clipped(), Spectrum({0, 3}))}) {
    const Covariance found(dense, 50);
    const Covariance truth(spectrum, 50);
    const std::vector<SupportInterval> rows = found.edges(digits);
    const std::vector<SupportInterval> expected = truth.edges(Accuracy::digits(40));
    BOOST_TEST_REQUIRE(rows.size() == expected.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      BOOST_TEST(
          (agrees(rows[i].right, expected[i].right.enclosure()) && rows[i].mass.exact() == expected[i].mass.exact()));
    }
    BOOST_TEST(agrees(found.cdf(3.9_q, digits), truth.cdf(3.9_q, Accuracy::digits(40)).enclosure()));
    BOOST_TEST(found.density(3.875_q, Accuracy::binary64()).to_double() ==
               truth.density(3.875_q, Accuracy::binary64()).to_double());
  }
  // The mean of 1 / x is that of 1 / lambda, over 1 - c.
  BOOST_TEST(agrees(Covariance(matrix({2, 1, 1, 1}, 2), 4).expect("1/x"), 3_q));
  BOOST_CHECK_THROW(Covariance(matrix({1, 2, 2, 1}, 2), 4), InputError);
}

BOOST_AUTO_TEST_SUITE_END()
