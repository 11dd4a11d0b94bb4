// Populations given as matrices.
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "ridge/oracle.hpp"

namespace rmtcert::test {
namespace {

Array gram(const Array& samples) { return product(transposed(samples), samples); }

Array centred(const Array& samples) {
  const Array means =
      product(tabulate(1, samples.rows(), [&](auto, auto) { return Rational(1) / samples.rows(); }), samples);
  return tabulate(samples.rows(), samples.columns(), [&](auto i, auto j) { return samples(i, j) - means[j]; });
}

Array scaled(const Array& a, const Rational& factor) {
  return tabulate(a.rows(), a.columns(), [&](auto i, auto j) { return a(i, j) * factor; });
}

/// The matrix and the spectrum describe one problem.
void check_same(const Ridge& dense, const Ridge& listed, const Rational& n, const Rational& gamma) {
  BOOST_TEST_CONTEXT("n " << n << ", gamma " << gamma) {
    const RidgeError expected = listed.error(n, gamma, Accuracy::digits(60));
    const RidgeError result = dense.error(n, gamma, Accuracy::digits(25));
    BOOST_TEST(agrees(result.kappa, expected.kappa.enclosure()));
    BOOST_TEST(agrees(result.error, expected.error.enclosure()));
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(dense)

BOOST_AUTO_TEST_CASE(every_stage_holds_the_exact_error) {
  Sampler draw;
  for (int trial = 0; trial < 12; ++trial) {
    BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      const std::size_t size = draw.integer(2, 20);
      const Rational unit = pow(Rational(10), trial % 3 == 0 ? draw.integer(-400, 400) : 0);
      const Array omega = scaled(gram(random_integers(draw, draw.integer(1, 25), size)), unit);
      const LinearLabels linear{random_integers(draw, size, 1), unit};
      const Array cross = product(omega, linear.theta);
      const Expected expected = expected_at(omega, linear, 21, unit * draw.positive(-6, 6));
      for (const long digits : {4, 16, 120}) {
        check_error(Ridge(DenseCovariance(omega), linear), 21, expected, digits);
        check_error(Ridge(DenseCovariance(omega), GeneralLabels{cross, unit + dot(cross, linear.theta)}), 21, expected,
                    digits);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(an_attempt_holds_the_error_where_the_decomposition_limits_it) {
  // So many samples make kappa narrow, and then the eigenvectors' errors are all that widen the error.
  const Array omega = with_eigenvalues({1, "1/3"_q, 1e-9_q, 3e-10_q, 1e-11_q});
  const LinearLabels labels{product(reflection(5), {0, 0, 1, 2, 3})};
  const Quantity quantity = Ridge(DenseCovariance(omega), labels).error_quantity();
  for (const Rational& n : {3_q, 1e30_q}) {
    const Expected expected = expected_at(omega, labels, n, 2e-9_q);
    for (const int bits : {20, 64, 70, 128}) {
      const auto attempt = quantity.definition().at({n, expected.gamma}).enclose(bits);
      BOOST_TEST((attempt[0].ball.contains(expected.kappa) && attempt[1].ball.contains(expected.error)));
    }
  }
}

BOOST_AUTO_TEST_CASE(repeated_close_and_graded_eigenvalues_reach_any_digits) {
  const Array eigenvalues{1, 1, 1, 1 + 1e-17_q, 1 + 1e-45_q, 1e-20_q, 1e-40_q, 1e-40_q, 0, 0};
  const Array omega = with_eigenvalues(eigenvalues);
  const LinearLabels labels{{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 1e-60_q};
  check_error(Ridge(DenseCovariance(omega), labels), 9, expected_at(omega, labels, 9, 3e-40_q), 1000);
}

BOOST_AUTO_TEST_CASE(singular_matrices_have_their_ridgeless_limits) {
  const Array eigenvalues{4, 2, "1/3"_q, 0, 0};
  const Array theta{1, -1, 2, 5, 1};
  const DenseCovariance omega(with_eigenvalues(eigenvalues));
  const Ridge listed(Spectrum(eigenvalues), LinearLabels{theta, 0.1_q});
  const Array cross = product(reflection(5), {4, -2, "2/3"_q, 0, 0});
  for (const Labels& labels : std::vector<Labels>{LinearLabels{product(reflection(5), theta), 0.1_q},
                                                  GeneralLabels{cross, "22/3"_q + 0.1_q}}) {
    const Ridge ridge(omega, labels);
    for (const Rational& gamma : {0_q, 1e-300_q}) {
      check_same(ridge, listed, 2, gamma);
      check_same(ridge, listed, 4, gamma);
    }
    BOOST_TEST((ridge.error(3, 0).error.status() == Status::infinite));
    BOOST_TEST(is_exactly(ridge.kappa(4, 0).df1, 3));
    BOOST_TEST(agrees(ridge.optimal(4).gamma, listed.optimal(4, Accuracy::digits(40)).gamma.enclosure()));
  }
  BOOST_TEST(is_exactly(Ridge(omega, GeneralLabels{cross, "22/3"_q}).error(3, 0).error, 0));
  BOOST_TEST(is_refused(
      [&] {
        return Ridge(omega, GeneralLabels{{1, 0, 0, 0, 0}, 9}).error(4, 0);
      },
      "provably negative"));
}

BOOST_AUTO_TEST_CASE(a_residual_of_exactly_zero_is_no_obstacle) {
  // Any multiples of (1, 2) and (2, -1) are exact eigenvectors, whether or not they have unit length.
  const Array omega({1_q, 2, 2, 4}, 2);
  const Ridge ridge(DenseCovariance(omega), LinearLabels{{1, 2}, 1});
  BOOST_TEST(is_exactly(ridge.error(2, 0).error, 2));
  BOOST_TEST(agrees(ridge.optimal(2, Accuracy::digits(60)).gamma, 0.1_q));
  BOOST_TEST(agrees(ridge.resolvent(2, "7/12"_q, Accuracy::digits(60)).at(0), "10/7"_q));  // kappa = 1
}

BOOST_AUTO_TEST_CASE(features_are_centred_exactly) {
  Sampler draw;
  const Array noise = random_integers(draw, 40, 18);
  const Array samples = tabulate(40, 18, [&](auto i, auto j) { return j == 3 ? 0.1_q : 1e40_q + noise(i, j) / 7; });
  const Array labels = random_integers(draw, 40, 1);
  for (const Centring centring : {Centring::subtract_mean, Centring::none}) {
    const Array x = centring == Centring::none ? samples : centred(samples);
    const Array y = centring == Centring::none ? labels : centred(labels);
    const Expected expected =
        expected_at(scaled(gram(x), "1/40"_q), scaled(product(transposed(x), y), "1/40"_q), dot(y, y) / 40, 30, 0.3_q);
    check_error(Ridge(DenseCovariance::of_features(samples, centring), ObservedLabels{labels}), 30, expected, 20);
  }
}

BOOST_AUTO_TEST_CASE(tall_features_in_double_reach_any_digits) {
  Sampler draw;
  std::vector<double> entries(600 * 3);
  for (std::size_t k = 0; k < entries.size(); ++k) entries[k] = draw.uniform(0, 1) + (k % 3 == 0 ? 1e6 : 0);
  std::vector<double> values(600);
  for (double& value : values) value = draw.uniform(-1, 1);
  const Array x = centred(Array(entries, 3));
  const Array y = centred(values);
  const Expected expected =
      expected_at(scaled(gram(x), "1/600"_q), scaled(product(transposed(x), y), "1/600"_q), dot(y, y) / 600, 30, 0.3_q);
  const Ridge ridge(DenseCovariance::of_features(Array(entries, 3)), ObservedLabels{values});
  for (const long digits : {6, 16, 30, 150}) check_error(ridge, 30, expected, digits);
}

BOOST_AUTO_TEST_CASE(a_large_singular_matrix_has_its_exact_rank) {
  const Ridge ridge{DenseCovariance(tabulate(70, 70, [](auto i, auto j) { return 1 + i * j; }))};
  BOOST_TEST(is_exactly(ridge.kappa(5, 0).df1, 2));
}

BOOST_AUTO_TEST_CASE(fewer_samples_than_features_are_interpolated) {
  Sampler draw;
  std::vector<double> samples(6 * 70);
  for (double& entry : samples) entry = draw.uniform(0, 1);
  const Ridge ridge(DenseCovariance::of_features(Array(samples, 70)), ObservedLabels{{1, 0, 0, 1, 1, 3}});
  BOOST_TEST((is_exactly(ridge.error(5, 0).error, 0) && is_exactly(ridge.kappa(9, 0).df2, 5)));
  BOOST_TEST(is_exactly(ridge.optimal(9).gamma, 0));
}

BOOST_AUTO_TEST_CASE(negative_eigenvalues_are_kept_clipped_or_dropped) {
  const Array eigenvalues{2, 1, 1e-18_q, -1e-18_q, -2e-18_q};
  const Array theta{1, 2, 3, 4, 5};
  const DenseCovariance omega(with_eigenvalues(eigenvalues));
  const auto dense = [&](const DenseCovariance& c) { return Ridge(c, LinearLabels{product(reflection(5), theta), 1}); };
  const auto listed = [&](const Array& values) { return Ridge(Spectrum(values), LinearLabels{theta, 1}); };
  check_same(dense(omega), listed(eigenvalues), 8, 1e-16_q);
  check_same(dense(omega), listed(eigenvalues), 1, 0);
  BOOST_TEST(is_refused([&] { return dense(omega).error(8, 0); }, "least eigenvalue is -2e-18"));
  BOOST_TEST(
      agrees(dense(omega).optimal(8).error, listed(eigenvalues).optimal(8, Accuracy::digits(40)).error.enclosure()));
  for (const Rational& gamma : {0_q, 1e-18_q, 1_q}) {
    check_same(dense(omega.clipped()), listed({2, 1, 1e-18_q, 0, 0}), 8, gamma);
    check_same(dense(omega.truncated(2)), listed({2, 1, 0, 0, 0}), 8, gamma);
    check_same(dense(omega.truncated(1)), listed({2, 0, 0, 0, 0}), 8, gamma);
  }
  check_same(dense(omega.truncated(4)), listed({2, 1, 1e-18_q, -1e-18_q, 0}), 8, 1e-16_q);
  check_same(Ridge(omega.truncated(1), GeneralLabels{product(reflection(5), theta), 9}),
             Ridge(Spectrum({2}), GeneralLabels{{1}, 9}), 8, 0);

  const Value tied = Ridge(DenseCovariance(with_eigenvalues({2, 2, 1})).truncated(1)).kappa(8, 1).kappa;
  BOOST_TEST((tied.status() == Status::undecided && tied.reason().find("needs a gap") != std::string::npos));
}

BOOST_AUTO_TEST_CASE(labels_that_no_data_can_have_are_noted) {
  const auto is_noted = [](const auto& population, const Array& cross, const Rational& variance) {
    const Quantity quantity = Ridge(population, GeneralLabels{cross, variance}).error_quantity();
    return std::ranges::any_of(quantity.definition().notes,
                               [](const auto& note) { return note.starts_with("No data"); });
  };
  // Beside the eigenvalues 4, 1 and 0, E[x y] = (2, 1, 0) explains a variance of 2.
  const Spectrum listed({4, 1, 0});
  BOOST_TEST((!is_noted(listed, {2, 1, 0}, 2) && is_noted(listed, {2, 1, 1e-100_q}, 9)));
  BOOST_TEST(is_noted(listed, {2, 1, 0}, 1.999_q));
  const DenseCovariance dense(with_eigenvalues({4, 1, 0}));
  const Array outside = product(reflection(3), {2, 1, 1e-3_q});
  BOOST_TEST((!is_noted(dense, product(reflection(3), {2, 1, 0}), 2) && is_noted(dense, outside, 9)));
  BOOST_TEST(!is_noted(dense.truncated(2), outside, 9));
  BOOST_TEST(!is_noted(DenseCovariance(with_eigenvalues({4, 4, 0})).truncated(1), outside, 9));  // no such matrix
}

BOOST_AUTO_TEST_CASE(slight_asymmetry_is_removed_and_plain_faults_are_refused) {
  const DenseCovariance slight(Array({2, 1 + 2e-9_q, 1, 3}, 2));
  BOOST_TEST(slight.notes().at(0).find("symmetrised") != std::string::npos);
  const LinearLabels labels{{1, 2}, 1};
  check_error(Ridge(slight, labels), 3, expected_at(Array({2, 1 + 1e-9_q, 1 + 1e-9_q, 3}, 2), labels, 3, 0.7_q), 30);

  const auto kappa_of = [](const std::vector<Rational>& entries, std::size_t columns) {
    return [=] { return Ridge(DenseCovariance(Array(entries, columns))).kappa(5, 9); };
  };
  BOOST_TEST(is_refused(kappa_of({2, 1, 0, 3}, 2), "not symmetric"));
  BOOST_TEST(is_refused(kappa_of({1, 2, 2, 1}, 2), "indefinite"));
  BOOST_TEST(is_refused(kappa_of({1, 2, 2, 1, 0, 0}, 3), "square"));
  BOOST_TEST(is_refused([&] { return Ridge(slight, TargetPower{{1, 2}}); }, "`target_power`"));
}

BOOST_AUTO_TEST_CASE(a_matrix_may_be_known_only_by_enclosures) {
  // Its eigenvalues are 2 + sqrt(2) and 2 - sqrt(2), so at gamma = 0 and n = 1, kappa is the root of their product.
  const RealMatrix omega = RealMatrix::computed(2, 2, [](int bits) {
    const Ball root = sqrt(Ball(2, bits));
    return std::vector<Ball>{2, root, root, 2};
  });
  BOOST_TEST(agrees(Ridge(DenseCovariance(omega)).kappa(1, 0, Accuracy::digits(300)).kappa, sqrt(Ball(2, 2000))));

  // The same matrix, in balls that are wide and off centre.
  const RealMatrix rough = RealMatrix::computed(2, 2, [](int bits) {
    const Ball root = Ball(1.4142_q, bits).widened(Ball(2e-5_q, bits));
    return std::vector<Ball>{2, root, root, 2};
  });
  const Value kappa = Ridge(DenseCovariance(rough)).kappa(1, 0, Accuracy::digits(2)).kappa;
  BOOST_TEST(kappa.enclosure().encloses(sqrt(Ball(2, 256))));
  const detail::Problem refined = Ridge(DenseCovariance(rough)).kappa_quantity().definition().at({1, 0});
  BOOST_TEST(refined.enclose(128).front().ball.encloses(sqrt(Ball(2, 256))));
}

BOOST_AUTO_TEST_CASE(the_resolvent_matches_an_exact_inverse) {
  const Array omega({3_q, 1, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5}, 4);
  const Expected expected = expected_at(omega, LinearLabels{{0, 0, 0, 0}}, 4, 0.7_q);
  const Array truth = scaled(shifted_inverse(omega, expected.kappa), expected.kappa / expected.gamma);
  const Ridge ridge{DenseCovariance(omega)};
  const std::vector<Value> entries = ridge.resolvent(4, expected.gamma, Accuracy::digits(40));
  const std::vector<Value> doubles = ridge.resolvent(4, expected.gamma, Accuracy::binary64());
  for (std::size_t k = 0; k < truth.size(); ++k) {
    BOOST_TEST(agrees(entries.at(k), truth[k]));
    BOOST_TEST(doubles.at(k).to_double() == truth[k].to_double());
  }
  // At n = 2 and gamma = 1/2, the eigenvalues 1 and 0 give kappa^2 = 1/2.
  const std::vector<Value> listed = Ridge(Spectrum({1, 0})).resolvent(2, 0.5_q);
  BOOST_TEST(agrees(listed.at(0), 2 * sqrt(Ball(2, 256)) - 2));
  BOOST_TEST(is_exactly(listed.at(1), 2));
  BOOST_TEST(is_refused([&] { return ridge.resolvent(4, 0); }, "positive"));
}

BOOST_AUTO_TEST_CASE(a_large_matrix_gives_the_same_enclosure_on_any_threads) {
  // Omega = I + 1 1^T has the eigenvalue 1 + p once, and 1 otherwise.
  constexpr std::size_t size = 520;
  std::vector<double> entries(size * size, 1);
  for (std::size_t i = 0; i < size; ++i) entries[i * (size + 1)] = 2;
  const auto error_on = [&](std::size_t threads) {
    const auto limit = detail::limit_threads(threads);
    const Ridge ridge(DenseCovariance(Array(entries, size)), LinearLabels{std::vector<double>(size, 1), 1});
    return ridge.error(300, 0.1_q, Accuracy::digits(6)).error;
  };
  const Ridge listed(Spectrum({size + 1, 1}, {1, size - 1}), TargetPower{{size * (size + 1), 0}, 1});
  const Value error = error_on(1);
  BOOST_TEST(agrees(error, listed.error(300, 0.1_q).error.enclosure()));
  BOOST_TEST(error.bits() == 64);
  BOOST_TEST(arb_equal(error.enclosure().get(), error_on(2).enclosure().get()) != 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
