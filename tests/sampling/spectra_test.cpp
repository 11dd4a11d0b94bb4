// Seeded simulations against each law, and the comparison itself on samples whose answer is known.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

#include "rmtcert/activation/activation.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/ensembles.hpp"
#include "sampling/gaussian_population.hpp"
#include "sampling/histogram.hpp"
#include "sampling/random.hpp"

namespace rmtcert::sampling {
namespace {

using std::numbers::pi;

Shape shape_of(const Dimensions& sizes) { return Shape::of_dimensions(sizes.n0, sizes.n1, sizes.m); }

/// Marchenko and Pastur's law of ratio 1, on [0, 4].
Law square_law() { return Quartic({1, 1}, 1, 0); }

/// Its distribution function, in closed form.
double square_cdf(double x) {
  const double angle = std::asin(std::sqrt(std::clamp(x, 0.0, 4.0)) / 2);
  return (2 * angle + std::sin(2 * angle)) / pi;
}

BOOST_AUTO_TEST_SUITE(spectra)

BOOST_AUTO_TEST_CASE(products_of_matrices_follow_the_dyson_law) {
  for (const Dimensions sizes : {Dimensions{300, 300, 300}, {150, 300, 450}, {500, 300, 200}}) {
    BOOST_TEST_CONTEXT("n0 = " << sizes.n0) {
      const Comparison comparison =
          compare(Dyson(shape_of(sizes), 4, Rational(3, 4)), sample_random_features(sizes, 3, {}, 1));
      BOOST_TEST(comparison.distance < 0.02);
      BOOST_TEST(comparison.zeros == sizes.n1 - std::min({sizes.n0, sizes.n1, sizes.m}));
      BOOST_TEST(comparison.outliers.empty());
    }
  }
}

BOOST_AUTO_TEST_CASE(activations_follow_the_quartic_law) {
  const Dimensions sizes{200, 400, 600};
  const Activation tanh("tanh");
  const std::vector<double> sample = sample_random_features(sizes, 4, tanh, 1);
  const Comparison comparison = compare(Quartic(shape_of(sizes), tanh.constants(4)), sample);
  BOOST_TEST(comparison.distance < 0.02);
  BOOST_TEST(comparison.outliers.empty());
  BOOST_TEST(compare(Quartic(shape_of(sizes), tanh.constants(1)), sample).distance > 0.1);
}

BOOST_AUTO_TEST_CASE(a_nonzero_mean_gives_one_outlier) {
  const Dimensions sizes{300, 300, 600};
  const Activation relu("relu");
  const Comparison comparison =
      compare(Quartic(shape_of(sizes), relu.constants()), sample_random_features(sizes, 1, relu, 1));
  BOOST_TEST(comparison.distance < 0.025);
  BOOST_TEST_REQUIRE(comparison.outliers.size() == 1U);
  BOOST_CHECK_CLOSE_FRACTION(comparison.outliers.front().eigenvalue, 300 / (2 * pi), 0.05);
}

BOOST_AUTO_TEST_CASE(the_gaussian_equivalent_model_follows_the_quartic_law) {
  const Dimensions sizes{100, 400, 300};
  const Comparison comparison =
      compare(Quartic(shape_of(sizes), 2, Rational(3, 2)), sample_gaussian_equivalent(sizes, 1.5, 0.5, 1));
  BOOST_TEST(comparison.distance < 0.02);
  BOOST_TEST(comparison.zeros == 100U);
}

BOOST_AUTO_TEST_CASE(sample_covariances_follow_their_law) {
  const Spectrum population({0, 1, 30}, {50, 200, 50});
  for (const std::size_t n : {150, 900}) BOOST_TEST_CONTEXT("n = " << n) {
      const Comparison comparison =
          compare(Covariance(population, n), sample_covariance(listed_eigenvalues(population), n, 1));
      BOOST_TEST(comparison.distance < 0.02);
      BOOST_TEST(comparison.zeros == 300 - std::min<std::size_t>(n, 250));
      BOOST_TEST(comparison.outliers.empty());
    }
}

BOOST_AUTO_TEST_CASE(eigenvalues_lost_in_rounding_do_not_count_against_the_law) {
  const Spectrum population({1e-30_q, 1}, {100, 100});
  BOOST_TEST(compare(Covariance(population, 400), sample_covariance(listed_eigenvalues(population), 400, 1)).distance <
             0.025);
}

BOOST_AUTO_TEST_CASE(the_distance_is_the_largest_deviation_from_the_closed_form) {
  Random random(1);
  for (const std::size_t count : {1, 2, 7, 300}) BOOST_TEST_CONTEXT(count << " eigenvalues") {
      std::vector<double> sample(count);
      std::ranges::generate(sample,
                            [&] { return std::ceil(1100 * std::pow(random.uniform(), 3)) / 256; });  // with ties
      const double distance = compare(square_law(), sample).distance;
      std::ranges::sort(sample);
      double expected = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const double cdf = square_cdf(sample[i]);
        expected = std::max({expected, (i + 1.0) / count - cdf, cdf - static_cast<double>(i) / count});
      }
      BOOST_CHECK_SMALL(distance - expected, 1e-7);
    }
}

BOOST_AUTO_TEST_CASE(zeros_in_single_precision_are_zeros_and_missing_ones_are_missed) {
  const Dimensions sizes{100, 200, 300};
  const Dyson law(shape_of(sizes));
  std::vector<double> sample = sample_random_features(sizes, 1, {}, 1);
  const double distance = compare(law, sample).distance;
  BOOST_TEST(compare(law, {sample.begin() + 100, sample.end()}).distance >= 0.5);
  for (std::size_t i = 0; i < 100; ++i) sample[i] = 1e-6 * std::sin(i);
  BOOST_CHECK_SMALL(compare(law, sample).distance - distance, 1e-7);
  BOOST_TEST(compare(law, sample, {}, 0.0).distance > 0.24);
}

BOOST_AUTO_TEST_CASE(outliers_are_found_on_each_side_and_in_gaps) {
  const Spectrum population({1, 30}, {150, 50});
  std::vector<double> sample = sample_covariance(listed_eigenvalues(population), 1000, 1);
  const std::vector<double> planted{-1, 0, 0.1, 8, 90};
  sample.insert(sample.end(), planted.begin(), planted.end());
  const Comparison comparison = compare(Covariance(population, 1000), sample);
  BOOST_TEST(std::ranges::equal(comparison.outliers, planted, {}, &Outlier::eigenvalue));
  BOOST_CHECK_THROW((void)compare(square_law(), {}), InputError);
}

BOOST_AUTO_TEST_CASE(the_bars_and_the_curve_enclose_the_same_area) {
  const Dimensions sizes{100, 200, 400};
  const Dyson law(shape_of(sizes));
  const Comparison comparison = compare(law, sample_random_features(sizes, 1, {}, 1));
  for (const report::Scale scale : {report::Scale::linear, report::Scale::log}) {
    const Histogram histogram = make_histogram(comparison, 0, scale);
    BOOST_TEST(std::accumulate(histogram.counts.begin(), histogram.counts.end(), 0UL) == 100U);
    for (const report::Series& series : density_chart(law, comparison, histogram, "").series) {
      double area = 0;
      for (std::size_t i = 0; i + 1 < series.x.size(); ++i) {
        const double width =
            histogram.is_logarithmic ? std::log(series.x[i + 1] / series.x[i]) : series.x[i + 1] - series.x[i];
        area += width * (series.style == report::Style::histogram ? series.y[i] : (series.y[i] + series.y[i + 1]) / 2);
      }
      BOOST_CHECK_CLOSE_FRACTION(area, 0.5, 0.01);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace rmtcert::sampling
