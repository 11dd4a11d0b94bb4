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

// The matrices: clusters and a wide range; features with more columns than rows, of doubles with a mean, and of
// fractions; and a size beyond the fast range.
BOOST_AUTO_TEST_CASE(the_fast_stage_bounds_its_exact_residual) {
  constexpr std::size_t size = 33;
  constexpr int exact_bits = 1024;
  Sampler draw;
  const Array eigenvalues =
      tabulate(size, 1, [&](auto i, auto) { return i < 6 ? Rational(1) : draw.positive(-25, 0); });
  const Array rational = with_eigenvalues(eigenvalues);
  const auto samples = [&](std::size_t rows) {
    return tabulate(rows, size, [&](auto, auto j) { return Rational(draw.integer(0, 9999), 999) + j; });
  };
  const Array tiny = tabulate(size, size, [&](auto i, auto j) { return ldexp(rational(i, j), -600); });
  for (const DenseCovariance& covariance :
       {DenseCovariance(rational), DenseCovariance(rational.rounded_to_binary64()), DenseCovariance(tiny),
        DenseCovariance::of_features(samples(9).rounded_to_binary64()),
        DenseCovariance::of_features(samples(150).rounded_to_binary64(), Centring::none),
        DenseCovariance::of_features(samples(40))}) {
    const BallMatrix omega(*covariance.source().exact(), exact_bits);
    for (int stage = 0; stage < 3; ++stage) {
      BOOST_TEST_CONTEXT("seed " << test_seed() << ", stage " << stage) {
        const detail::Decomposition& found = covariance.source().decomposition(stage);
        const BallMatrix v = found.basis->matrix();
        BallMatrix lambda(size, size, exact_bits);
        for (std::size_t i = 0; i < size; ++i) lambda.set(i, i, found.eigenvalues[i]);
        const BallMatrix skew = v.at_bits(exact_bits) * v.transposed() - BallMatrix::identity(size, exact_bits);
        const Ball slack(Rational(1000, 1001), 64);  // for the rounding of these norms
        BOOST_TEST((is_less((v * omega - lambda * v).norm_bound() * slack, found.distance) == Truth::yes));
        BOOST_TEST((is_less(skew.norm_bound() * slack, found.skew) == Truth::yes));
        const long bits = std::array{42, 80, 180}.at(stage);
        BOOST_TEST((is_less(ldexp(found.distance, bits), omega.norm_bound()) == Truth::yes));

        // Q v is (I - G / 2 + 3 G^2 / 8 - ...) V v, for G = V V^T - I.
        const BallMatrix vector(tabulate(size, 1, [&](auto, auto) { return ldexp(draw.rational(), 700); }), exact_bits);
        BallMatrix truth = v * vector, term = truth;
        for (long k = 1; k < 8; ++k) truth += term = skew * term * Ball(Rational(1 - 2 * k, 2 * k), exact_bits);
        const detail::NearVector near = found.coordinates(vector.entries());
        BOOST_TEST((is_less((truth - BallMatrix::of(near.entries)).norm_bound() * slack, near.error) == Truth::yes));
        BOOST_TEST((is_less(ldexp(near.error, bits), vector.norm_bound()) == Truth::yes));
      }
    }
  }
}

// Every radius is attained, which is the worst case of Cauchy-Schwarz.
BOOST_AUTO_TEST_CASE(sliced_products_carry_the_radii_of_both_sides) {
  constexpr std::size_t size = 16;
  const auto filled = [](const Ball& entry) { return BallMatrix::of(std::vector(size * size, entry), size); };
  const BallMatrix wide = filled(Ball(3).widened(1)), sharp = filled(5), other = filled(Ball(1).widened(2));
  BOOST_TEST(inner_products(wide, sharp, 100).ball(0, 0).contains(size * 4 * 5));
  BOOST_TEST(inner_products(sharp, wide, 100).ball(0, 0).contains(size * 4 * 5));
  BOOST_TEST(inner_products(wide, other, 100).ball(0, 0).contains(size * 4 * 3));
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
