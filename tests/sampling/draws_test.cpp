// The random numbers and the linear algebra under every simulation.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <map>
#include <numeric>

#include "numeric/parallel.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/ensembles.hpp"
#include "sampling/matrix.hpp"
#include "sampling/random.hpp"

namespace rmtcert::sampling {
namespace {

BOOST_AUTO_TEST_SUITE(draws)

// The expected values come from a separate implementation, in Python, of the standard's seed_seq and mt19937_64.
BOOST_AUTO_TEST_CASE(a_seed_gives_the_same_numbers_everywhere) {
  Random random(0x123456789, 2, 3);
  BOOST_TEST(random.uniform() == 0x1.fb85b58f6516bp-1);
  BOOST_TEST(random.normal() == 0x1.0df353601c792p-1);
  BOOST_TEST(random.below(1000) == 395U);
}

BOOST_AUTO_TEST_CASE(normal_draws_follow_the_error_function) {
  constexpr std::size_t count = 200'000;
  Matrix draws = Random(1).normal_matrix(1, count);
  std::ranges::sort(entries_of(draws));
  double distance = 0;
  double fourth_moment = 0;
  for (std::size_t i = 0; i < count; ++i) {
    distance = std::max(distance, std::abs(std::erfc(-draws(0, i) / std::sqrt(2)) / 2 - (i + 0.5) / count));
    fourth_moment += std::pow(draws(0, i), 4) / count;
  }
  BOOST_TEST(distance < 1.95 / std::sqrt(count));  // Kolmogorov's 0.1% point
  BOOST_TEST(std::abs(fourth_moment - 3) < 4 * std::sqrt(96.0 / count));
}

BOOST_AUTO_TEST_CASE(permutations_are_equally_likely) {
  Random random(1);
  std::map<std::vector<std::size_t>, int> counts;
  for (int i = 0; i < 6000; ++i) ++counts[random.permutation(3)];
  BOOST_TEST(counts.size() == 6U);
  for (const auto& [order, count] : counts) BOOST_TEST(std::abs(count - 1000) < 100);
}

BOOST_AUTO_TEST_CASE(products_match_their_definition_across_blocks) {
  Random random(1);
  const Matrix a = random.normal_matrix(600, 3);
  const Matrix b = random.normal_matrix(3, 520);
  const Matrix product = multiply(a, b);
  const Matrix outer = multiply(a, a, Transpose::second);
  const Matrix inner = multiply(b, b, Transpose::first);
  for (const std::size_t i : {0, 511, 512, 519}) {
    BOOST_CHECK_SMALL(product(i, 7) - a(i, 0) * b(0, 7) - a(i, 1) * b(1, 7) - a(i, 2) * b(2, 7), 1e-13);
    BOOST_CHECK_SMALL(outer(i, 7) - a(i, 0) * a(7, 0) - a(i, 1) * a(7, 1) - a(i, 2) * a(7, 2), 1e-13);
    BOOST_CHECK_SMALL(inner(i, 7) - b(0, i) * b(0, 7) - b(1, i) * b(1, 7) - b(2, i) * b(2, 7), 1e-13);
  }
}

BOOST_AUTO_TEST_CASE(a_spectrum_depends_on_the_seed_and_not_on_the_threads) {
  const auto draw = [](std::uint64_t seed) {
    return sample_random_features(
        {100, 600, 150}, 1, [](double x) { return std::tanh(x); }, seed);
  };
  const std::vector<double> spectrum = draw(5);
  const auto limit = detail::limit_threads(1);
  BOOST_TEST((draw(5) == spectrum));
  BOOST_TEST((draw(6) != spectrum));
}

BOOST_AUTO_TEST_CASE(what_cannot_be_drawn_is_refused) {
  BOOST_CHECK_THROW((void)sample_random_features({10, 100'000, 100'000}, 1, {}, 1), InputError);
  BOOST_CHECK_THROW((void)sample_covariance(std::vector(100, 1.0), 10'000'000, 1), InputError);
  const auto explosive = [](double x) { return std::exp(1000 * x); };
  BOOST_CHECK_THROW((void)sample_random_features({10, 10, 10}, 1, explosive, 1), InputError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace rmtcert::sampling
