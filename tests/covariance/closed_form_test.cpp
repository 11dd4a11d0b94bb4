#include "laws/covariance/root.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"

using namespace rmtcert;
using test::agrees;

namespace {

constexpr int bits = 8000;
const Accuracy thirty = Accuracy::digits(30);

/// The Marchenko-Pastur density for the ratio c = p / n.
Ball isotropic_density(const Rational& c, const Ball& x) {
  const Ball ratio(c, bits);
  const Ball from_centre = x - 1 - ratio;
  return sqrt(4 * ratio - from_centre * from_centre) / (2 * Ball::pi(bits) * ratio * x);
}

bool is_exactly(const Value& value, const Rational& truth) { return value.is_certified() && value.exact() == truth; }

/// df2 has its least value 32 between the poles, at kappa = -3/2, where x = 27/16.
Covariance near_cusp(const Rational& excess) { return {Spectrum({1, 2}, {4, 1}), 32 + excess}; }

}  // namespace

BOOST_AUTO_TEST_SUITE(closed_forms)

BOOST_AUTO_TEST_CASE(marchenko_pastur_with_rational_edges) {
  const Covariance law(Spectrum({1}, {100}), 400);
  const std::vector<SupportInterval> support = law.edges();
  BOOST_TEST_REQUIRE(support.size() == 1U);
  BOOST_TEST((is_exactly(support[0].left, {1, 4}) && is_exactly(support[0].right, {9, 4})));
  for (const Rational& x : {0.25_q + 1e-35_q, 1_q, 2.25_q - 1e-900_q}) {
    BOOST_TEST(agrees(law.density(x, thirty), isotropic_density({1, 4}, Ball(x, bits))));
  }
  for (const Rational& x : {0_q, 0.25_q - 1e-35_q, 0.25_q, 2.25_q, 1e300_q}) BOOST_TEST(is_exactly(law.density(x), 0));
  BOOST_TEST(agrees(law.stieltjes(2.25_q, 0, thirty).re, Rational(4, 3)));
  BOOST_TEST(agrees(law.stieltjes(0, 0, thirty).re, Rational(-4, 3)));
  BOOST_TEST(agrees(law.logdet(0, thirty), -1 - 3 * log(Ball({3, 4}, bits))));
  BOOST_TEST(agrees(law.density(1, Accuracy::digits(2000)), isotropic_density({1, 4}, 1)));
}

BOOST_AUTO_TEST_CASE(irrational_edges_at_extreme_ratios) {
  for (const Rational& c : {2e-8_q, 0.5_q, 1 + 1e-20_q, 2e8_q}) BOOST_TEST_CONTEXT(c) {
      const Covariance law(Spectrum({1}), 1 / c);
      const Ball left = pow(1 - sqrt(Ball(c, bits)), 2);
      BOOST_TEST(agrees(law.edges(Accuracy::digits(300)).back().left, left));
      BOOST_TEST(agrees(law.density(law.edge(1) + 1e-60_q, thirty), isotropic_density(c, left + Ball(1e-60_q, bits))));
      BOOST_TEST(is_exactly(law.density(law.edge(2) + 1e-35_q), 0));
      BOOST_TEST(is_exactly(law.density(law.edge(2)), 0));
      BOOST_TEST(is_exactly(law.cdf(law.edge(2)), 1));
      const Ball root = sqrt(Ball(c, bits));
      BOOST_TEST(agrees(law.stieltjes(law.edge(2), 0, thirty).re, 1 / (root * (1 + root))));
    }
}

BOOST_AUTO_TEST_CASE(a_hard_edge_beside_an_atom) {
  const Covariance law(Spectrum({1, 0}, {10, 30}), 10);
  const std::vector<SupportInterval> support = law.edges();
  BOOST_TEST_REQUIRE(support.size() == 2U);
  BOOST_TEST(
      (is_exactly(support[0].mass, {3, 4}) && is_exactly(support[1].left, 0) && is_exactly(support[1].right, 4)));
  BOOST_TEST((law.density(0).status() == Status::infinite));
  BOOST_TEST(agrees(law.density(1e-900_q, thirty), isotropic_density(1, Ball(1e-900_q, bits)) / 4));
  BOOST_CHECK_THROW((void)law.stieltjes(0, 0), InputError);
  BOOST_TEST(agrees(Covariance(Spectrum({1}, {10}), 10).logdet(0), Rational(-1)));
}

BOOST_AUTO_TEST_CASE(the_identity_agrees_with_the_quartic_without_a_linear_part) {
  for (const int n : {3, 7, 20}) {
    const Covariance law(Spectrum({1}, {7}), n);
    const Quartic quartic(Shape::of_dimensions(5, 7, n), 1, 0);
    const Accuracy more = Accuracy::digits(40);
    BOOST_TEST(agrees(law.cdf(1.3_q, thirty), quartic.cdf(1.3_q, more).enclosure()));
    BOOST_TEST(agrees(law.quantile(0.8_q, thirty), quartic.quantile(0.8_q, more).enclosure()));
    BOOST_TEST(agrees(law.stieltjes(1.3_q, -0.2_q, thirty).re, quartic.stieltjes(1.3_q, -0.2_q, more).re.enclosure()));
    BOOST_TEST(agrees(law.logdet(0.01_q, thirty), quartic.logdet(0.01_q, more).enclosure()));
    BOOST_TEST(agrees(law.moment(400, thirty), quartic.moment(400, more).enclosure()));
  }
}

BOOST_AUTO_TEST_CASE(a_cusp_joins_its_bulks_and_the_least_gap_parts_them) {
  BOOST_TEST(near_cusp(-1e-60_q).edges().size() == 1U);
  BOOST_TEST(near_cusp(0).edges().size() == 1U);
  BOOST_TEST(near_cusp(1e-60_q).edges().size() == 2U);
  const Covariance law = near_cusp(0);
  const Rational cusp(27, 16);
  BOOST_TEST(is_exactly(law.density(cusp), 0));
  BOOST_TEST(is_exactly(law.cdf(cusp), {4, 5}));
  BOOST_TEST(agrees(law.quantile({4, 5}), cusp));
  // The density grows as the cube root of the distance.
  const Ball growth = law.density(cusp + 8e-90_q).enclosure() / law.density(cusp + 1e-90_q).enclosure();
  BOOST_TEST(growth.widened(Ball(1e-25_q, 64)).contains(2));
}

BOOST_AUTO_TEST_CASE(narrow_bulks_and_scales_beyond_double) {
  const Covariance law(Spectrum({1e-400_q, 1, 1 + 1e-20_q, 1e400_q}), 1e50_q);
  const std::vector<SupportInterval> support = law.edges();
  BOOST_TEST_REQUIRE(support.size() == 4U);
  for (const SupportInterval& bulk : support) BOOST_TEST((bulk.left.is_certified() && is_exactly(bulk.mass, {1, 4})));
  // Each is nearly a semicircle of mass 1/4 and radius 2 eigenvalue / sqrt(n).
  const Ball peak = law.density(1e-400_q).enclosure() * 4 * Ball::pi(bits) * Ball(1e-425_q, bits);
  BOOST_TEST(peak.widened(Ball(1e-15_q, 64)).contains(1));
}

BOOST_AUTO_TEST_CASE(a_long_stretch_where_df2_is_nearly_n) {
  // The greatest eigenvalue alone gives a hard edge; the other moves it out to about its own size.
  const std::vector<SupportInterval> support = Covariance(Spectrum({1, 1e900_q}), 1).edges();
  BOOST_TEST_REQUIRE(support.size() == 2U);
  BOOST_TEST(agrees(support[1].left, Ball(1).widened(Ball(1e-100_q, 64))));
  BOOST_TEST(agrees(support[1].right, Ball(4e900_q, 128)));
}

BOOST_AUTO_TEST_CASE(an_exact_zero_of_the_real_part_is_proved) {
  const ComplexValue g = Covariance(Spectrum({1, 3}), 20).stieltjes(1.8_q, 0, Accuracy::binary64());
  BOOST_TEST(is_exactly(g.re, 0));
  // Inside the Marchenko-Pastur bulk Re G = (x + c - 1) / (2 c x).
  const ComplexValue inside = Covariance(Spectrum({1}), 4).stieltjes(0.75_q, 0, Accuracy::binary64());
  BOOST_TEST((is_exactly(inside.re, 0) && inside.im.to_double() < 0));
}

BOOST_AUTO_TEST_CASE(a_tie_at_zero_is_told_from_its_neighbours) {
  // For one eigenvalue, G(0) = -1 / (eigenvalue (1 - p / n)). This tie rounds to -1, and anything below it does not.
  const Rational tie = -1 - "0x1p-53"_q;
  const auto at_zero = [](const Rational& g, const Rational& n) {
    return Covariance(Spectrum({1 / (g * (1 / n - 1))}), n).stieltjes(0, 0, Accuracy::binary64()).re;
  };
  BOOST_TEST(is_exactly(at_zero(tie, 4), tie));
  const Rational n = 1 + 1e-100_q;
  BOOST_TEST(at_zero(tie * n, n).to_double() == -1 - 0x1p-52);
}

BOOST_AUTO_TEST_CASE(the_wrong_root_is_refused) {
  // With one eigenvalue, 1, and n = 4, the roots solve kappa^2 + (z + 3/4) kappa + z = 0.
  using detail::covariance::Root;
  const detail::covariance::SampleEquation sample(Spectrum({1}), 4);
  for (const Rational& x : {-1_q, 0.1_q, 1_q, 3_q}) {
    for (const Rational& imag : {0_q, 1e-60_q, 0.5_q}) BOOST_TEST_CONTEXT(x << " + " << imag << "i") {
        const ComplexBall z(Ball(x, 128), Ball(imag, 128));
        const ComplexBall linear = z + Ball(0.75_q, 128);
        const ComplexBall root = sqrt(z - Ball(0.25_q, 128)) * sqrt(z - Ball(2.25_q, 128));
        const auto kind = [&](const ComplexBall& twice) {
          return certify_simple_root(sample, z, (twice / 2).midpoint()).kind;
        };
        BOOST_TEST((kind(-root - linear) == (imag == 0 && x != 1 ? Root::Kind::real : Root::Kind::below_axis)));
        BOOST_TEST((kind(root - linear) == Root::Kind::unknown));
      }
  }
}

BOOST_AUTO_TEST_CASE(an_interval_across_an_edge_has_a_finite_enclosure) {
  const Real x = Real::between(2.25_q - 1e-15_q, 2.25_q + 1e-15_q);
  const Ball range = Covariance(Spectrum({1}), 4).density(x).enclosure();
  BOOST_TEST((range.contains(0) && range.encloses(isotropic_density({1, 4}, Ball(2.25_q - 1e-15_q, bits)))));
  BOOST_TEST(range.upper() < 1e-6_q);
  const Rational cusp(27, 16);
  BOOST_TEST(near_cusp(0).density(Real::between(cusp - 1e-15_q, cusp + 1e-15_q)).enclosure().upper() < 1e-3_q);
}

BOOST_AUTO_TEST_CASE(degenerate_and_invalid_populations) {
  const Covariance nothing(Spectrum({0}, {3}), 5);
  BOOST_TEST((nothing.edges().size() == 1U && is_exactly(nothing.cdf(1), 1) && is_exactly(nothing.moment(2), 0)));
  BOOST_TEST(agrees(nothing.stieltjes(4, 0).re, Rational(1, 4)));
  BOOST_CHECK_THROW(Covariance(Spectrum({1, -1e-20_q}), 5), InputError);
  BOOST_CHECK_THROW(Covariance(Spectrum({1}), 0), InputError);
}

BOOST_AUTO_TEST_SUITE_END()
