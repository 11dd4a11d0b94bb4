// Real inputs through real features, against the formulas of Gaussian equivalence.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "rmtcert/ridge/ridge.hpp"
#include "sampling/feature_trials.hpp"

namespace rmtcert::sampling {
namespace {

/// Four standard errors, and 5% for a formula that is a limit of large sizes.
void check_real_features(const Ridge& ridge, const Trial& trial, std::size_t n, double gamma) {
  const auto [test, train] = run_trials(trial, n, std::vector{gamma}, 12, 1).front();
  const RidgeError formula = ridge.error(n, Rational::from_double(gamma), Accuracy::digits(6));
  BOOST_TEST_CONTEXT("n = " << n << ", gamma = " << gamma) {
    BOOST_TEST(test.standard_error < 0.06 * test.value);
    BOOST_CHECK_SMALL(test.value - formula.error.to_double(), 4 * test.standard_error + 0.05 * test.value);
    BOOST_CHECK_SMALL(train.value - formula.train_error.to_double(),
                      4 * train.standard_error + 0.05 * train.value + 1e-20);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(real_features)

BOOST_AUTO_TEST_CASE(random_features_follow_the_formula_on_both_sides_of_the_peak) {
  const Spectrum spectrum({1.5_q, 0.5_q}, {40, 40});
  const Labels labels = LinearLabels{{0.1_q, 0.15_q}, 0.25_q};
  const Ridge inputs(spectrum, labels);
  const Source source = std::bind_front(&GaussianPopulation::draw, gaussian_population(spectrum, labels));
  for (const std::size_t width : {50, 200}) {
    const Activation f("tanh");
    check_real_features(inputs.with_random_features(width, f, 2),
                        sampled_trial(source, RandomLayer{width, 2 / std::sqrt(80), f}), 100, 0.01);
    check_real_features(inputs.with_random_features(width, 1, 0.75_q),
                        sampled_trial(source, RandomLayer{width, std::sqrt(0.75 / 80), {}, 0.5}), 100, 0);
  }
}

BOOST_AUTO_TEST_CASE(a_negative_ridge_follows_the_formula) {
  const Spectrum spectrum({100, 1}, {2, 400});
  const Labels labels = TargetPower{{1, 0.001_q}, 0.5_q};
  check_real_features(Ridge(spectrum, labels).with_negative_ridges(),
                      gaussian_trial(gaussian_population(spectrum, labels)), 40, -2);
}

BOOST_AUTO_TEST_CASE(a_network_follows_its_linearisation) {
  Random random(5);
  const auto layer = [&](std::size_t width, const char* activation) {
    const Matrix weights = random.normal_matrix(width, 60, 1 / std::sqrt(60));
    return Layer{Array(std::vector(weights.data(), weights.data() + weights.size()), 60), Activation(activation)};
  };
  std::vector<double> variances(60 * 60);
  for (std::size_t i = 0; i < 60; ++i) variances[i * 61] = i < 30 ? 1.5 : 0.25;
  const Network network{{layer(50, "erf")}, {layer(10, "sin")}, Array(variances, 60)};
  const Linearization linear(network);
  const std::vector theta(10, 0.5);
  const Ridge ridge(DenseCovariance(linear.omega()), TeacherLabels{linear.psi(), linear.phi(), theta, 0.1_q});
  check_real_features(ridge, sampled_trial(network_source(network, theta, 0.1), {}), 120, 0.01);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::sampling
