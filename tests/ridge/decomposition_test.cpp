// The bounds under a dense covariance, each against exact arithmetic.
#include "population/dense/source.hpp"
#include "ridge/oracle.hpp"

namespace rmtcert::test {
namespace {

using detail::BallMatrix;

Array points_of(const BallMatrix& matrix) {
  return tabulate(matrix.rows(), matrix.columns(), [&](auto i, auto j) { return matrix.ball(i, j, 4096).lower(); });
}

Rational squared_distance(const Array& a, const Array& b) {
  Rational sum;
  for (std::size_t k = 0; k < a.size(); ++k) sum += pow(a[k] - b[k], 2);
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decomposition)

BOOST_AUTO_TEST_CASE(sliced_products_hold_the_exact_ones_narrowly) {
  Sampler draw;
  for (int trial = 0; trial < 8; ++trial) {
    BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      // In odd trials every slice is full, which makes the sums and the neglected levels as large as they can be.
      const int bits = draw.integer(10, 300);
      const std::size_t length = trial < 4 ? 32 : 33;
      const auto entry = [&](auto, auto) { return trial % 2 == 1 ? 1 - ldexp(Rational(1), -400) : draw.rational(); };
      const Array a = tabulate(17, length, entry);
      const Array b = tabulate(16, length, entry);
      const auto enclose = [&](const Array& exact) {
        BallMatrix matrix(exact.rows(), length);
        for (std::size_t k = 0; k < exact.size(); ++k) {
          arb_set(matrix(k / length, k % length), exact.enclose(k, trial % 4 == 0 ? bits : 500).get());
        }
        return matrix;
      };
      const BallMatrix left = enclose(a);
      for (const auto& [result, exact] : {std::pair(inner_products(left, enclose(b), bits), product(a, transposed(b))),
                                          std::pair(inner_products(left, left, bits), product(a, transposed(a)))}) {
        for (std::size_t k = 0; k < exact.size(); ++k) {
          BOOST_TEST_REQUIRE(result.ball(k / exact.columns(), k % exact.columns(), 4096).contains(exact[k]));
        }
        BOOST_TEST(has_bits(result, bits - 14));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(each_stage_bounds_its_exact_residual_and_gains_its_bits) {
  Sampler draw;
  const Array eigenvalues = tabulate(20, 1, [&](auto i, auto) { return i < 6 ? Rational(1) : draw.positive(-25, 0); });
  const Array rational = with_eigenvalues(eigenvalues);
  for (const Array& omega : {rational, rational.rounded_to_binary64()}) {
    const DenseCovariance covariance(omega);
    for (int stage = 0; stage < 4; ++stage) {
      BOOST_TEST_CONTEXT("seed " << test_seed() << ", stage " << stage) {
        const detail::Decomposition& found = covariance.source().decomposition(stage);
        const Array v = points_of(found.basis->matrix());
        const Array scaled = tabulate(20, 20, [&](auto i, auto j) { return found.eigenvalues[i].lower() * v(i, j); });
        const Array identity = tabulate(20, 20, [](auto i, auto j) { return i == j ? 1 : 0; });
        BOOST_TEST(squared_distance(product(v, omega), scaled) <= pow(found.distance.upper(), 2));
        BOOST_TEST(squared_distance(product(v, transposed(v)), identity) <= pow(found.skew.upper(), 2));
        BOOST_TEST(found.distance.upper() < ldexp(Rational(1), 4 - (48 << stage)));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(coordinates_keep_the_norm) {
  Sampler draw;
  const Array samples = random_integers(draw, 30, 30);
  const DenseCovariance covariance(product(transposed(samples), samples));
  const Array vector = tabulate(30, 1, [&](auto, auto) { return draw.rational(); });
  for (int stage = 0; stage < 3; ++stage) {
    const detail::NearVector found =
        covariance.source().decomposition(stage).coordinates(RealMatrix(vector).enclose(512));
    Ball squares = Ball::zero(512);
    for (const Ball& entry : found.entries) squares += entry.at_bits(512) * entry;
    const Ball norm = sqrt(Ball(dot(vector, vector), 512));
    BOOST_TEST(sqrt(squares).widened(found.error).encloses(norm));
    BOOST_TEST(norm.widened(found.error).accurate_bits() >= 48 << stage);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
