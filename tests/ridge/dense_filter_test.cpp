// The filter on dense input, against ball arithmetic and against matrix inversion.
#include "ridge/filter_pass.hpp"
#include "ridge/oracle.hpp"
#include "support/filter.hpp"

namespace rmtcert::test {

BOOST_AUTO_TEST_SUITE(dense_filter)

BOOST_AUTO_TEST_CASE(it_agrees_with_ball_arithmetic) {
  Sampler draw;
  FilterTally tally, others;
  for (int trial = 0; trial < 12; ++trial) BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      // Even trials have fewer samples than features. Rounding then leaves the matrix of their products indefinite.
      const std::size_t size = trial < 4 ? 32 : 6, count = trial % 2 == 0 ? size / 2 : 2 * size;
      const auto numbers = [&](std::size_t rows, std::size_t columns) {
        return tabulate(rows, columns, [&](auto, auto) { return Rational(draw.integer(-999, 999), 777); })
            .rounded_to_binary64();
      };
      const Array x = numbers(count, size);
      const DenseCovariance features = DenseCovariance::of_features(x);
      const DenseCovariance matrix(product(transposed(x), x).rounded_to_binary64());
      const bool is_observed = trial % 4 < 2;
      const DenseCovariance& whole = is_observed ? features : matrix;
      const Labels labels =
          is_observed ? Labels(ObservedLabels{numbers(count, 1)}) : LinearLabels{numbers(size, 1), 0.5_q};
      const Ridge ridge = Ridge(trial < 8 ? whole : whole.truncated(2), labels).with_negative_ridges();
      const auto compare = [](FilterTally& counts, const Quantity& quantity, const std::vector<Rational>& points) {
        counts.compare(quantity, {quantity.definition().filter}, points);
      };
      std::vector<Rational> points{Rational(3, 2), 0};
      for (int i = 0; i < 5; ++i) points.insert(points.end(), {size * draw.positive(-1, 1), draw.positive(-3, 2)});
      compare(tally, ridge.kappa_quantity(), points);
      compare(tally, ridge.error_quantity(), points);
      compare(others, ridge.error_quantity(), {3 * size, 0, 9 * size, -1e-3_q, size, -1e3_q, size, 1e-25_q});
      if (trial < 4) continue;
      compare(others, Ridge(whole, labels).optimal_quantity(), {2, 3 * size});
      for (const Rational& zeta : {1_q, 0.5_q})
        compare(others, ridge.with_random_features(4, 1, zeta).error_quantity(), {3, 0.1_q, 9, 0});
    }
  BOOST_TEST(50 * tally.declined <= tally.points);
  BOOST_TEST(2 * others.declined <= others.points);
}

// The eigenvalues are given exactly, and only the perturbation accounts for a matrix that is far from diagonal.
BOOST_AUTO_TEST_CASE(the_perturbation_covers_the_part_that_is_not_diagonal) {
  using detail::FastValue;
  using detail::LabelForm;
  constexpr double distance = 0.125;
  const std::vector<double> centres{1, 1}, weights{1, 1};
  const Array v{1, 1};
  for (const LabelForm form : {LabelForm::linear, LabelForm::general}) {
    const detail::fast::InputNumbers inputs{
        {.size = 2, .eigenvalues = {centres.data()}, .pole = FastValue::exactly(distance - 1)},
        {form, {weights.data()}, FastValue::exactly(0), {}, FastValue::exactly(0), false, true, distance, 2}};
    for (const double kappa : {-0.5, 0.0, 0.25, 30.0}) {
      const auto found = detail::fast::input_sums<double, detail::fast::Depth::derivatives>(
                             inputs, detail::fast::FastBall<double>(kappa))
                             .higher.labels;
      for (const Rational& coupling : {Rational(1, 8), Rational(-1, 8)}) {
        const Rational k = Rational::from_double(kappa);
        const Array omega({1, coupling, coupling, 1}, 2), inverse = shifted_inverse(omega, k);
        const Array c = form == LabelForm::linear ? product(omega, v) : v;
        const Array once = product(inverse, c), twice = product(inverse, once);
        const Rational total = form == LabelForm::linear ? dot(c, v) : 0;
        const auto holds = [](const auto& ball, const Rational& truth) {
          return FastValue::of(ball).to_ball().contains(truth);
        };
        BOOST_TEST_INFO("kappa " << kappa);
        BOOST_TEST((holds(found.signal, total - dot(c, once) - k * dot(once, once)) &&
                    holds(found.t2, dot(once, once)) && holds(found.t3, dot(once, twice)) &&
                    holds(found.t4, dot(twice, twice))));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
