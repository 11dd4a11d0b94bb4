// Matrix expressions against closed forms, and against the laws that have equations of their own.
#include <fmt/core.h>

#include <boost/test/unit_test.hpp>

#include "laws/closed_forms.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/activation/activation.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/matrix.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {
namespace {

void require_same_law(const Law& law, const Law& known, Sampler& draw) {
  const Accuracy finer = Accuracy::digits(25);
  const std::vector<SupportInterval> rows = law.edges();
  const std::vector<SupportInterval> expected = known.edges(finer);
  BOOST_TEST_REQUIRE(rows.size() == expected.size());
  for (std::size_t k = 0; k < rows.size(); ++k) {
    BOOST_TEST(agrees(rows[k].left, expected[k].left.enclosure()));
    BOOST_TEST(agrees(rows[k].right, expected[k].right.enclosure()));
    BOOST_TEST((rows[k].mass.exact() == expected[k].mass.exact()));
  }
  const Rational top = Rational::from_double(expected.back().right.to_double());
  for (const Rational& x : {top * draw.positive(-3, 0), top * draw.positive(-1, 0.2), top * (1 - 1e-12_q)}) {
    BOOST_TEST(agrees(law.density(x), known.density(x, finer).enclosure()));
    BOOST_TEST(agrees(law.cdf(x), known.cdf(x, finer).enclosure()));
    BOOST_TEST(agrees(law.logdet(x), known.logdet(x, finer).enclosure()));
    const Rational imag = draw.rational();
    BOOST_TEST(agrees(law.stieltjes(x, imag).re, known.stieltjes(x, imag, finer).re.enclosure()));
    BOOST_TEST(agrees(law.stieltjes(x, imag).im, known.stieltjes(x, imag, finer).im.enclosure()));
  }
  BOOST_TEST(agrees(law.quantile(0.97_q), known.quantile(0.97_q, finer).enclosure()));
  BOOST_TEST(agrees(law.moment(5), known.moment(5, finer).enclosure()));
}

const std::string squares = "A = symmetric(2); B = symmetric(2); X = gaussian(2, 2); W = gaussian(2, 2);";

}  // namespace

BOOST_AUTO_TEST_SUITE(known_laws)

BOOST_AUTO_TEST_CASE(the_other_laws_on_their_own_expressions) {
  Sampler draw;
  for (int trial = 0; trial < 4; ++trial) {
    const int n0 = draw.integer(1, 6);
    const int n1 = draw.integer(1, 6);
    const int m = draw.integer(1, 6);
    const Shape shape = Shape::of_dimensions(n0, n1, m);
    const std::string names = fmt::format("W = gaussian({1}, {0}); X = gaussian({0}, {2}, 1); m = {2};", n0, n1, m);
    BOOST_TEST_CONTEXT("seed " << test_seed() << ": " << names) {
      require_same_law(MatrixLaw(names + "W*X*X'*W'/m"), Dyson(shape), draw);
      require_same_law(MatrixLaw(names + "Y = relu(W*X); Y*Y'/m"), Quartic(shape, Activation("relu").constants()),
                       draw);
      const Array values{1, draw.integer(2, 40), 0};
      const Array counts{n0, n1, draw.integer(1, 2)};
      const MatrixLaw sample("X = gaussian(p, n); diagonal(values, counts)*X*X'",
                             {{"p", {n0 + n1 + counts[2]}}, {"n", {4 * m}}, {"values", values}, {"counts", counts}});
      require_same_law(sample, Covariance(Spectrum(values, counts), 4 * m), draw);
    }
  }
}

BOOST_AUTO_TEST_CASE(very_many_distinct_values) {
  std::vector<Rational> values;
  for (int k = 0; k < 600; ++k) values.push_back(1 + Rational(k * k, 100'000));
  const MatrixLaw law("X = gaussian(600, 900); R = sqrt(diagonal(values)); R*X*X'*R", {{"values", values}});
  const Covariance known(Spectrum(values), 900);
  for (const Rational& x : {0.01_q, 2_q}) {  // the witness is needed at the first
    BOOST_TEST(agrees(law.stieltjes(x, 0).re, known.stieltjes(x, 0).re.enclosure()));
    BOOST_TEST(agrees(law.cdf(x), known.cdf(x).enclosure()));
  }
}

BOOST_AUTO_TEST_CASE(next_to_edges_and_cusps) {
  for (const Rational& x : {1e-9_q, 1e-60_q, 6.75_q - 1e-40_q}) {
    BOOST_TEST(agrees(MatrixLaw(squares + "W*X*X'*W'").density(x), fuss_catalan_density(ball(x))));
  }
  const MarchenkoPastur square{ball(1)};
  BOOST_TEST(agrees(MatrixLaw(squares + "X*X'").density(1e-300_q), square.density(ball(1e-300_q))));
  // A^2 + A = (A + 1/2)^2 - 1/4, whose hard edge is not along a node.
  const Ball root = ball(1e-12_q);
  const auto semicircle = [](const Ball& t) { return sqrt(4 - t * t) / (2 * Ball::pi(truth_bits)); };
  BOOST_TEST(agrees(MatrixLaw(squares + "A*A + A").density(1e-24_q - 0.25_q),
                    (semicircle(root - ball(0.5_q)) + semicircle(root + ball(0.5_q))) / (2 * root)));
  // At this cusp G^3 = -z to first order.
  const MatrixLaw cusp(squares + "A + diagonal([-1, 1])");
  const Ball near_cusp = sqrt(ball(3)) * ball(1e-30_q) / (2 * Ball::pi(truth_bits));
  BOOST_TEST(agrees(cusp.density(1e-90_q), near_cusp.widened(ball(1e-55_q))));
  BOOST_TEST(agrees(cusp.cdf(0), 0.5_q));
  BOOST_TEST(cusp.density(0).reason().find("cusp") != std::string::npos);
  BOOST_TEST(cusp.edges()[0].left.reason().find("cusp") != std::string::npos);
  BOOST_TEST(MatrixLaw(squares + "X*X'").density(4).reason().find("edge") != std::string::npos);
  BOOST_TEST(MatrixLaw(squares + "A + diagonal([-1.000001, 1.000001])").edges().size() == 2U);
}

BOOST_AUTO_TEST_CASE(extreme_ratios) {
  for (const Rational& n : {1e12_q, 1.000001_q, 1e-9_q}) {
    const MarchenkoPastur truth{ball(1 / n)};
    const SupportInterval bulk = MatrixLaw("X = gaussian(1, n); X*X'", {{"n", {n}}}).edges().back();
    BOOST_TEST(agrees(bulk.left, truth.left()));
    BOOST_TEST(agrees(bulk.right, truth.right()));
  }
}

BOOST_AUTO_TEST_CASE(atoms) {
  const MatrixLaw two("X = gaussian(200, 50); X*X' + diagonal([0, 1], [120, 80])");
  BOOST_TEST((two.cdf(0).exact() == 0.35_q && two.density(1).exact() == 0 && two.quantile(0.3_q).exact() == 0));
  BOOST_TEST((two.cdf(1).exact().value() - two.cdf(1 - 1e-9_q).exact().value() == 0.15_q));
  BOOST_CHECK_THROW((void)two.stieltjes(1, 0), InputError);
  BOOST_TEST((MatrixLaw("X = gaussian(300, 100); X*X' + X*X'*X*X'").edges()[0].mass.exact() == Rational(2, 3)));
  const SupportInterval last = MatrixLaw("X = gaussian(200, 100); inv(X*X' + 1)").edges().back();
  BOOST_TEST((last.left.exact() == 1 && last.mass.exact() == 0.5_q));
}

BOOST_AUTO_TEST_CASE(inverses_traces_and_moments) {
  // The inverse Wishart matrix of ratio c = 2/3 has the moments 1 / (1 - c) and 1 / (1 - c)^3.
  const std::string names = "X = gaussian(200, 300); Y = gaussian(200, 500);";
  BOOST_TEST(agrees(MatrixLaw(names + "inv(X*X')").moment(2), 27_q));
  BOOST_TEST(agrees(MatrixLaw(names + "inv(X*X')*Y*Y'*diagonal([1, 3], 100)").trace(), 6_q));
  BOOST_TEST(agrees(MatrixLaw(names + "X*X'*inv(Y*Y')").stieltjes(0, 0).re, -3_q));
  BOOST_TEST(agrees(MatrixLaw(squares + "inv(A)").density(1), sqrt(ball(3)) / (2 * Ball::pi(truth_bits))));
  BOOST_TEST(agrees(MatrixLaw(squares + "inv(A)").cdf(0.1_q), 0.5_q));
  BOOST_TEST(MatrixLaw(squares + "inv(A)").trace().reason().find("bounded") != std::string::npos);
  // The free commutator has the law of the anticommutator.
  const MatrixLaw commutator(squares + "i*(A*B - B*A)");
  BOOST_TEST((commutator.moment(6).exact() == 66 && commutator.moment(5).exact() == 0));
  BOOST_TEST(agrees(commutator.edges()[0].right, sqrt((11 + 5 * sqrt(ball(5))) / 2)));
  const Ball residual = commutator.density_quantity().definition().evidence({1}, 128).at(0);
  BOOST_TEST((residual.contains(0) && residual.upper() < 1e-18_q));
}

BOOST_AUTO_TEST_CASE(refusals_name_the_place_and_the_cause) {
  const std::string names = "X = gaussian(4, 2); Y = gaussian(4, 3); W = gaussian(4, 4); A = symmetric(4)\n";
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"X*X", "line 2, column 3: the sizes do not fit"},
           {"X", "must be square"},
           {"X*X'*Y*Y'*W*W'", "not self-adjoint"},
           {"W + A", "not self-adjoint"},
           {"X'*inv(Y*Y')*X", "column 4: the matrix to be inverted is singular"},
           {"A + inv(diagonal([0, 1], 2))", "singular"},
           {"tanh(X*X')", "own adjoint"},
           {"tanh(W*X)*relu(W*X)' + relu(W*X)*tanh(W*X)'", "correlated"},
           {"A + c", "'c' has no value"},
           {"A^60*W*W'*A^60", "more than 64 nodes"}}) {
    const auto says = [&words = words](const InputError& error) {
      return std::string(error.what()).find(words) != std::string::npos;
    };
    BOOST_TEST_CONTEXT(text) BOOST_CHECK_EXCEPTION((void)MatrixLaw(names + text).density(1), InputError, says);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
