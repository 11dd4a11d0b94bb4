// Expressions that are large, long or badly scaled, and what is refused for its size.
#include <boost/test/unit_test.hpp>

#include "laws/matrix/work.hpp"
#include "numeric/rough_product.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/matrix.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {
namespace {

void require_refusal(const MatrixLaw::Values& values, const std::string& text, const std::string& words) {
  const auto says = [&](const InputError& error) { return std::string(error.what()).find(words) != std::string::npos; };
  BOOST_TEST_CONTEXT(text.substr(0, 100))
  BOOST_CHECK_EXCEPTION((void)MatrixLaw(text, values).density(1), InputError, says);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(hard_cases)

BOOST_AUTO_TEST_CASE(the_descent_does_not_stop_beside_a_pole) {
  const MatrixLaw law("X = gaussian(24, 6, 1/24); (X*X' + 0.001)/0.183");
  const Value known = Covariance::marchenko_pastur(4, Rational(250, 183)).stieltjes(Rational(-1, 183), 0).re;
  BOOST_TEST(agrees(law.stieltjes(0, 0).re, known.enclosure()));
}

BOOST_AUTO_TEST_CASE(an_edge_far_below_the_length_of_the_numbers) {
  const Ball root = 1 - sqrt(Ball(Rational(1000, 1001), 256));
  BOOST_TEST(agrees(MatrixLaw("X = gaussian(1000, 1001); (X*X')^5").edges()[0].left, pow(root, 10)));
}

BOOST_AUTO_TEST_CASE(an_inverted_semicircle_that_ends_at_zero_has_its_sign) {
  const std::string names = "F = gaussian(2, 3); A = symmetric(3);";
  BOOST_TEST((MatrixLaw(names + "F*inv(A + 2)*F'").cdf(-1).exact() == 0));
  BOOST_TEST((MatrixLaw(names + "F*inv(A - 2)*F'").cdf(1).exact() == 1));
  // The mass of 1 / (A + 1) below 0 is that of the semicircle below -1.
  const Ball below = Ball(1, 256) / 3 - sqrt(Ball(3, 256)) / (4 * Ball::pi(256));
  BOOST_TEST(agrees(MatrixLaw(names + "inv(A + 1)").cdf(0), below));
}

BOOST_AUTO_TEST_CASE(atoms_are_looked_for_where_the_expression_has_no_value_at_zero) {
  const std::vector<SupportInterval> rows = MatrixLaw("X = gaussian(1000003, 4000037); inv(X*X')").edges();
  const Ball root = sqrt(Ball(Rational(1000003, 4000037), 256));
  BOOST_TEST_REQUIRE(rows.size() == 1);
  BOOST_TEST(agrees(rows[0].left, pow(1 + root, -2)));
  BOOST_TEST(agrees(rows[0].right, pow(1 - root, -2)));
}

BOOST_AUTO_TEST_CASE(sizes_with_a_tiny_common_divisor_hide_no_atom) {
  const MatrixLaw law(
      "n = 1.0000000118; m = 1.001494; X = gaussian(n, m); Y = gaussian(n, m); inv(X*X' + 0.001) + inv(Y*Y')");
  const std::vector<SupportInterval> rows = law.edges();
  const double norm =
      std::pow(1 - std::sqrt(1.0000000118 / 1.001494), -2);  // of the second term; the first adds 0 to 1000
  BOOST_TEST_REQUIRE(rows.size() == 1);
  BOOST_TEST(std::abs(rows[0].right.to_double() - norm - 500) < 500);
}

BOOST_AUTO_TEST_CASE(a_factor_of_full_rank_keeps_the_atom_of_a_tall_one) {
  const MatrixLaw law("W = gaussian(7, 7); F = (1 + W)*gaussian(7, 4); F*F'");
  BOOST_TEST((law.edges().at(0).mass.exact() == Rational(3, 7)));
}

BOOST_AUTO_TEST_CASE(a_quantile_on_an_atom_inside_a_bulk_needs_no_edges) {
  // The law is symmetric about 3, where it has the mass 1/3.
  const MatrixLaw law("F = gaussian(3, 2); F*symmetric(2)*F' + 3");
  for (const Rational& probability : {0.34_q, 0.5_q, 0.66_q}) BOOST_TEST((law.quantile(probability).exact() == 3));
  BOOST_TEST(law.quantile(0.67_q).to_double() > 3);
  BOOST_TEST(law.quantile(0.33_q).to_double() < 3);
}

BOOST_AUTO_TEST_CASE(a_search_ends_at_its_limit_on_work) {
  using detail::matrix::WorkLimit;
  const WorkLimit limit("this test", "none", 0, 1'000'000);
  const MatrixLaw law("X = gaussian(1, 1); (X*X')^3");
  const Value hard = law.density(1e-60_q);
  BOOST_TEST((hard.status() == Status::undecided && hard.reason().starts_with("this test reached the limit on work")));
}

BOOST_AUTO_TEST_CASE(each_nested_inverse_is_proved_once) {
  // t -> 1/t + 1, applied k times, is (F(k+1) t + F(k)) / (F(k) t + F(k-1)) for the Fibonacci numbers.
  std::string nested = "X*X'";
  for (int k = 0; k < 24; ++k) nested = "inv(" + nested + ") + 1";
  const Value cdf = MatrixLaw("X = gaussian(2, 3);" + nested).cdf(Rational(75025 + 46368, 46368 + 28657));
  BOOST_TEST(agrees(cdf, Covariance::marchenko_pastur(Rational(2, 3)).cdf(1, Accuracy::digits(25)).enclosure()));
}

BOOST_AUTO_TEST_CASE(a_trace_with_many_unknowns_of_very_different_sizes) {
  // With R = inv(S), this is the trace of c^2 times the identity.
  const MatrixLaw law(
      "A = symmetric(1); X = gaussian(1, 1, 1000); S = (A + X)*(A + X)' + 1; R = inv(S); c = 1000; c*R*S*R*c*S");
  BOOST_TEST(agrees(law.trace(), 1e6_q));
  BOOST_TEST(agrees(law.trace(Accuracy::digits(60)), 1e6_q));
}

BOOST_AUTO_TEST_CASE(a_joint_change_of_signs_proves_a_zero) {
  const std::string names = "A = symmetric(2); B = symmetric(2); R = inv((A + B)^2 + 1);";
  BOOST_TEST((MatrixLaw(names + "(A + 2*B)*R").trace().exact() == 0));
  BOOST_TEST(agrees(MatrixLaw(names + "(A + B)*(A + B)*R + R").trace(), 1_q));
  BOOST_TEST(agrees(MatrixLaw(names + "A*inv(A + 3) + 3*inv(A + 3)").trace(), 1_q));
}

BOOST_AUTO_TEST_CASE(two_long_diagonals_in_the_fast_arithmetic) {
  std::vector<Rational> left;
  std::vector<Rational> right;
  std::vector<Rational> products;
  for (int k = 0; k < 41; ++k) {
    left.emplace_back(k % 7, 3);
    right.emplace_back(k + 1, 10);
    products.push_back(left.back() * right.back());
  }
  const MatrixLaw law("X = gaussian(41, 60); R = sqrt(diagonal(a)*diagonal(b)); R*X*X'*R", {{"a", left}, {"b", right}});
  const Covariance known(Spectrum(products), 60);
  for (const Rational& x : {-1_q, 2_q, 40_q}) {
    const ComplexValue truth = known.stieltjes(x, 0, Accuracy::digits(50));
    BOOST_TEST(agrees(law.stieltjes(x, 0).re, truth.re.enclosure()));
    BOOST_TEST(agrees(law.stieltjes(x, 0).im, truth.im.enclosure()));
  }
}

BOOST_AUTO_TEST_CASE(a_rough_product_holds_the_products_of_points) {
  constexpr std::size_t size = 5;
  const auto wide = detail::ComplexBallMatrix::identity(1, 64) * ComplexBall(Ball(2).widened(1));
  BOOST_TEST(detail::rough_product(wide, wide).value().ball(0, 0).real().contains(9));
  Sampler draw;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector balls(2, detail::ComplexBallMatrix(size, size));
    std::vector points(2, detail::ComplexBallMatrix(size, size, 512));
    for (std::size_t k = 0; k < 2 * size * size; ++k) {
      const auto part = [&] { return trial % 2 == 0 ? draw.ball(64) : Ball(draw.rational(), 53).midpoint(); };
      const Ball re = part();
      const Ball im = part();
      balls[k % 2].set(k / 2 / size, k / 2 % size, ComplexBall(re, im));
      points[k % 2].set(k / 2 / size, k / 2 % size, ComplexBall(Ball(re.upper(), 512), Ball(draw.point_in(im), 512)));
    }
    BOOST_TEST(detail::rough_product(balls[0], balls[1]).value().encloses(points[0] * points[1]));
  }
}

BOOST_AUTO_TEST_CASE(the_limits_are_named) {
  const std::string names = "A = symmetric(2); B = symmetric(2); X = gaussian(2, 2);";
  require_refusal({}, names + "(A + B)^15*X", "too many terms");
  require_refusal({}, names + "F = (A + i*B + 1)^30; F*F' + A", "the limit is 1000");
  require_refusal({{"v", std::vector<Rational>(250'001, 1)}}, "diagonal(v)", "at most 250000 values");
  require_refusal({}, "diagonal(2, [])", "");
  require_refusal({}, names + "X*X^T", "write X' for");
  require_refusal({}, names + "X.T @ X", "write X' for");
  require_refusal({}, "Y = gaussian(3, 2); R = inv(Y*Y'); R - R + Y*Y'", "singular");
  require_refusal({}, "Y = gaussian(3, 2); S = 0*(Y*Y')^-2; S + Y*Y'", "singular");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
