// Seeded random expressions: their laws against sampled matrices, and their wrong roots against the certificate.
#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "laws/matrix/model.hpp"
#include "matrix/random_expression.hpp"
#include "sampling/expression_sample.hpp"

namespace rmtcert::test {
namespace {

const std::string letters =
    "A = symmetric(6); B = symmetric(6); X = gaussian(6, 6); T = gaussian(6, 3); D = diagonal([-1, 2], [2, 4]);";

}  // namespace

BOOST_AUTO_TEST_SUITE(random_expressions)

BOOST_AUTO_TEST_CASE(agree_with_sampled_matrices) {
  Sampler draw;
  for (int trial = 0; trial < 12; ++trial) {
    RandomExpression parts(draw, {6, 3});
    const std::string expression = parts.self_adjoint(0, draw.integer(1, 3));
    const std::string text = parts.definitions() + expression;
    const MatrixLaw law(text);
    const std::vector<double> sample = sampling::sample_expression(law, 30, trial);
    for (const std::size_t rank : {20, 90, 160}) {
      const double x = sample[rank] + 1e-6;  // off any atom
      const Value cdf = law.cdf(Rational::from_double(x));
      const auto below = static_cast<double>(std::ranges::upper_bound(sample, x) - sample.begin());
      BOOST_TEST_REQUIRE(cdf.is_certified(), text << " at " << x << ": " << cdf);
      // Eigenvalues are rigid: a count is off by a few, at any size.
      BOOST_TEST(std::abs(cdf.to_double() * static_cast<double>(sample.size()) - below) < 9, text << " at " << x);
    }
  }
}

BOOST_AUTO_TEST_CASE(every_wrong_root_is_refused) {
  namespace matrix = detail::matrix;
  int wrong = 0;
  int past_the_signs = 0;
  for (const char* text :
       {"A*A + A", "A*A*A", "A + D", "A*B + B*A", "D*T*T'*D", "X*T*T'*X'", "(X + D)*(X + D)'", "T*T' - X*X'"}) {
    const MatrixLaw law(letters + text);
    const matrix::DysonEquation& equation = law.expression().rotated().law->equation();
    for (const auto& [x, imag] : std::vector<std::pair<Rational, Rational>>{
             {3, 0}, {-0.7_q, 0}, {40, 0}, {1.1_q, 0}, {5.3_q, 0}, {7.1_q, 0}, {-3.1_q, 0}, {0.3_q, 0.5_q}}) {
      const ComplexBall z(Ball(x, 128), Ball(imag, 128));
      const matrix::TrueSolution truth = matrix::enclose_solution(equation, z).value();
      for (const matrix::Candidate& root : matrix::guess_roots(equation, z, 48)) {
        const bool is_true = std::equal(root.unknowns.begin(), root.unknowns.end(), truth.variables.begin(),
                                        [](const auto& a, const auto& b) { return abs(a - b).upper() < 1e-8_q; });
        const auto outcome = certify_solution(equation.enclosed(128), z, root);
        BOOST_TEST(std::holds_alternative<matrix::TrueSolution>(outcome) == is_true, text << " at " << z);
        wrong += is_true ? 0 : 1;
        const auto* refusal = std::get_if<matrix::Refusal>(&outcome);
        past_the_signs += refusal != nullptr && *refusal == matrix::Refusal::unstable ? 1 : 0;
      }
    }
  }
  BOOST_TEST_MESSAGE(wrong << " wrong roots, of which " << past_the_signs << " passed every sign test");
  BOOST_TEST((wrong >= 50 && past_the_signs >= 3));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
