// Real ridge fits against their definition, against exact means, and against the certified formula.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "sampling/matrix.hpp"
#include "sampling/ridge_charts.hpp"

namespace rmtcert::sampling {
namespace {

Array to_array(const Matrix& a) {
  return {std::vector(entries_of(a).begin(), entries_of(a).end()), static_cast<std::size_t>(a.cols())};
}

/// Four standard errors, and 3% for a formula that is a limit of large sizes.
void check_against_formula(const Ridge& ridge, const Trial& trial, std::size_t n, const std::vector<double>& gammas) {
  const std::vector<SimulatedError> simulated = run_trials(trial, n, gammas, 60, 1);
  for (std::size_t k = 0; k < gammas.size(); ++k) BOOST_TEST_CONTEXT("n = " << n << ", gamma = " << gammas[k]) {
      const RidgeError formula = ridge.error(n, Rational::from_double(gammas[k]), Accuracy::digits(6));
      const auto& [test, train] = simulated[k];
      BOOST_TEST(test.standard_error < 0.04 * test.value);
      BOOST_CHECK_SMALL(test.value - formula.error.to_double(), 4 * test.standard_error + 0.03 * test.value);
      BOOST_CHECK_SMALL(train.value - formula.train_error.to_double(),
                        4 * train.standard_error + 0.03 * train.value + 1e-20);
    }
}

template <class Population>
void check_gaussian_fits(const Population& population, const Labels& labels) {
  const Trial trial = gaussian_trial(gaussian_population(population, labels));
  for (const std::size_t n : {25, 150}) check_against_formula(Ridge(population, labels), trial, n, {0, 0.3});
}

/// Gaussian features with a covariance that is far from diagonal, a mean, and a dead unit.
Dataset correlated_data(std::size_t samples) {
  constexpr std::size_t p = 60;
  Random random(7);
  Matrix mixing = random.normal_matrix(2 * p, p, 0.1);
  mixing.col(0).setZero();
  Dataset data{multiply(random.normal_matrix(samples, 2 * p), mixing), {}};
  for (std::size_t i = 0; i < samples; ++i)
    data.labels.push_back(5 + data.features(i, 1) - data.features(i, 2) + random.normal());
  subtract_from_rows(data.features, std::vector(p, 0.1));
  return data;
}

BOOST_AUTO_TEST_SUITE(fits)

BOOST_AUTO_TEST_CASE(weights_solve_the_normal_equations) {
  Random random(1);
  const GaussianPopulation population{std::vector(12, 2.0), std::vector(12, 1.0), 1};
  for (const std::size_t n : {1, 5, 12, 30}) {
    for (const std::vector<double>& gammas : {std::vector{0.5}, std::vector{0.5, 0.0}}) {
      const Dataset data = population.draw(n, random);
      const Matrix weights = fit_ridge(data, gammas);
      Matrix residuals = multiply(weights, data.features, Transpose::second);
      subtract_from_rows(residuals, data.labels);
      const Matrix slopes = multiply(residuals, data.features);
      for (std::size_t k = 0; k < gammas.size(); ++k) {
        for (std::size_t j = 0; j < 12; ++j) BOOST_CHECK_SMALL(slopes(k, j) / n + gammas[k] * weights(k, j), 1e-11);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(no_ridge_gives_the_solution_of_least_norm) {
  const Matrix weights = fit_ridge({Matrix{{1, 2}, {2, 4}, {3, 6}}, {5, 10, 15}}, std::vector{0.0});
  BOOST_CHECK_SMALL(weights(0, 0) - 1, 1e-14);
  BOOST_CHECK_SMALL(weights(0, 1) - 2, 1e-14);
}

// The mean of an inverse Wishart matrix gives the error noise (1 + p / (n - p - 1)), whatever the covariance.
BOOST_AUTO_TEST_CASE(least_squares_has_its_exact_mean_error) {
  const Trial trial = gaussian_trial(gaussian_population(Spectrum({1e-16_q, 1}, {2, 3}), LinearLabels{{1e8_q, 1}, 2}));
  const SimulatedError simulated = run_trials(trial, 16, std::vector{0.0}, 3000, 1).front();
  BOOST_TEST(simulated.test.standard_error < 0.025);
  BOOST_CHECK_SMALL(simulated.test.value - 3, 4 * simulated.test.standard_error);
  BOOST_CHECK_SMALL(simulated.train.value - 2 * 11 / 16.0, 4 * simulated.train.standard_error);
}

BOOST_AUTO_TEST_CASE(a_standard_error_is_the_deviation_over_the_root_of_the_count) {
  const Mean mean = mean_of(std::vector{1.0, 3.0, 8.0});
  BOOST_TEST(mean.value == 4);
  BOOST_CHECK_SMALL(mean.standard_error - std::sqrt(13.0 / 3), 1e-14);
}

BOOST_AUTO_TEST_CASE(fits_follow_the_formula_on_a_spectrum) {
  const Spectrum spectrum({3, 0, 0.5_q}, {20, 10, 40});
  check_gaussian_fits(spectrum, LinearLabels{{0.2_q, 9, -0.1_q}, 0.5_q});
  check_gaussian_fits(spectrum, TargetPower{{0.05_q, 0.1_q, 0.02_q}, 0.1_q});
  check_gaussian_fits(spectrum, GeneralLabels{{0.3_q, 0, 0.1_q}, 2});
}

BOOST_AUTO_TEST_CASE(fits_follow_the_formula_on_a_matrix) {
  // The student sees A z and the teacher B z, for a standard normal z.
  Random random(3);
  const Matrix a = random.normal_matrix(60, 100, 0.1);
  const Matrix b = random.normal_matrix(4, 100, 0.1);
  const DenseCovariance omega(to_array(smaller_gram(a, 1)));
  const Labels linear = LinearLabels{to_array(random.normal_matrix(60, 1, 0.2)), 0.5_q};
  check_gaussian_fits(omega, linear);
  check_gaussian_fits(omega.truncated(50), linear);
  check_gaussian_fits(
      omega,
      TeacherLabels{to_array(smaller_gram(b, 1)), to_array(multiply(a, b, Transpose::second)), {1, -1, 2, 0}, 0.1_q});
}

BOOST_AUTO_TEST_CASE(fits_follow_the_formula_on_observed_samples) {
  const Dataset data = correlated_data(4000);
  const auto covariance = DenseCovariance::of_features(to_array(data.features));
  const ObservedLabels labels{Array(data.labels)};
  check_gaussian_fits(covariance, labels);
  const Trial trial = holdout_trial(observed_dataset(covariance, labels));
  for (const std::size_t n : {25, 150}) check_against_formula(Ridge(covariance, labels), trial, n, {0, 0.3});
}

BOOST_AUTO_TEST_CASE(impossible_covariances_are_refused) {
  BOOST_CHECK_THROW((void)gaussian_population(Spectrum({1, 1}), GeneralLabels{{1, 1}, 1}), InputError);
  BOOST_CHECK_THROW((void)gaussian_population(Spectrum({1, 0}), GeneralLabels{{0.1_q, 0.1_q}, 1}), InputError);
  BOOST_CHECK_THROW((void)gaussian_population(Spectrum({1e200_q}), LinearLabels{{1}}), InputError);
}

// For Omega = I the optimal ridge is p noise / (n |theta|^2).
BOOST_AUTO_TEST_CASE(the_chart_against_the_ridge_marks_the_optimum) {
  const Ridge ridge(Spectrum({1}, {100}), LinearLabels{{0.1_q}, 0.25_q});
  const report::Chart chart = ridge_chart(ridge, Penalty::lambda, std::vector{FitPoint{50, 5, {1, 0.1}}});
  BOOST_TEST_REQUIRE(chart.markers.size() == 1U);
  BOOST_CHECK_CLOSE_FRACTION(chart.markers.front().x, 0.5, 1e-4);
  BOOST_TEST(chart.series.front().x == std::vector{0.1});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace rmtcert::sampling
