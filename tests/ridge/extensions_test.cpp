// Power laws without end, and negative ridges.
#include "ridge/oracle.hpp"

namespace rmtcert::test {

BOOST_AUTO_TEST_SUITE(scaling_laws)

BOOST_AUTO_TEST_CASE(inverse_squares_have_a_closed_form_error) {
  // With w = lambda = j^-2 and no ridge, N = kappa^2 S(1, 2) and D = kappa S(1, 2) / n, so the error is n kappa. Then
  // t coth t = 2 n + 1 for t = pi / sqrt(kappa), and coth t is 1 to far more digits than are asked for.
  const Ridge ridge(Spectrum::power_law(2), TargetPower::power_law(2));
  for (const Rational& n : {100_q, 1e12_q}) {
    const Ball root = Ball::pi(400) / Ball(2 * n + 1, 400);
    BOOST_TEST(agrees(ridge.error(n, 0, Accuracy::digits(40)).error, Ball(n, 400) * root * root));
  }
  BOOST_TEST(is_exactly(ridge.optimal(1000).gamma, 0));
  BOOST_TEST(is_exactly(Ridge(Spectrum::power_law(2), TargetPower::power_law(2, 0.1_q)).optimal(1000).gamma, 1e-4_q));
}

BOOST_AUTO_TEST_CASE(a_long_power_law_agrees_with_its_list) {
  constexpr std::size_t p = 70'000;
  const Array harmonic = tabulate(p, 1, [](auto j, auto) { return Rational(1) / (j + 1); });
  const Ridge listed(Spectrum(harmonic), TargetPower{std::vector<double>(p, 1), 1});
  const Ridge summed(Spectrum::power_law(1, p), TargetPower::power_law(0, 1));
  for (const Rational& n : {300_q, 69999_q, 1e6_q}) {
    const Value error = summed.error(n, 1e-9_q, Accuracy::digits(8)).error;
    BOOST_TEST((error.is_certified() &&
                error.enclosure().overlaps(listed.error(n, 1e-9_q, Accuracy::digits(8)).error.enclosure())));
  }
}

BOOST_AUTO_TEST_CASE(the_optimum_without_end_beats_its_neighbours) {
  const Ridge ridge(Spectrum::power_law(1.5_q), TargetPower::power_law(2.5_q, 0.1_q));
  const OptimalRidge best = ridge.optimal(1e6_q, Accuracy::digits(10));
  for (const Rational& factor : {0.999_q, 1.001_q}) {
    const Value error = ridge.error(1e6_q, best.gamma.enclosure().lower() * factor).error;
    BOOST_TEST((is_less(best.error.enclosure(), error.enclosure()) == Truth::yes));
  }
}

BOOST_AUTO_TEST_CASE(labels_that_do_not_fit_are_refused) {
  BOOST_TEST(is_refused([] { return Ridge(Spectrum::power_law(2), TargetPower::power_law(1)); }, "diverges"));
  BOOST_TEST(is_refused([] { return Ridge(Spectrum::power_law(2), LinearLabels{{1}}); }, "finite `p`"));
  BOOST_TEST(is_refused([] { return Ridge(Spectrum({1}, {3}), TargetPower::power_law(2)); }, "`multiplicities`"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(negative_ridges)

BOOST_AUTO_TEST_CASE(both_sides_of_the_threshold_hold_the_exact_error) {
  const Array eigenvalues{4, 2, 1, 1, 0};
  const Array theta{1, -1, 2, 0, 3};
  const Array omega = with_eigenvalues(eigenvalues);
  const LinearLabels labels{product(reflection(5), theta), 0.1_q};
  // kappa is positive below the rank, and negative above it.
  for (const auto& [n, kappa] : {std::pair(1_q, 3.1_q), std::pair(20_q, -0.3_q)}) {
    const Expected expected = expected_at(omega, labels, n, kappa);
    BOOST_TEST_REQUIRE((expected.gamma < 0 && expected.df2 < n));
    const Ridge listed = Ridge(Spectrum(eigenvalues), LinearLabels{theta, 0.1_q}).with_negative_ridges();
    const Ridge dense = Ridge(DenseCovariance(omega), labels).with_negative_ridges();
    check_error(listed, n, expected, 30);
    check_error(dense, n, expected, 30);
    BOOST_TEST(agrees(listed.resolvent(n, expected.gamma).at(0), kappa / expected.gamma / (4 + kappa)));
    BOOST_TEST(
        agrees(dense.resolvent(n, expected.gamma).at(1), kappa / expected.gamma * shifted_inverse(omega, kappa)[1]));
    BOOST_TEST(is_refused([&, count = n] { return dense.error(count, -9); }, "below the least ridge"));
  }
}

BOOST_AUTO_TEST_CASE(the_least_ridge_is_minus_the_lower_edge) {
  // The lower edge of Marchenko and Pastur's law is (1 - sqrt(p / n))^2.
  const Ridge plain(Spectrum({1}, {100}), LinearLabels{{0.1_q}, 1});
  const Ridge ridge = plain.with_negative_ridges();
  BOOST_TEST(is_refused([&] { return plain.error(400, -0.1_q); }, "`allow_negative`"));
  BOOST_TEST(is_refused([&] { return ridge.error(400, -0.25_q - 1e-30_q); }, "about -0.25:"));
  BOOST_TEST(is_refused([&] { return ridge.error(25, -2); }, "about -1:"));
  BOOST_TEST(is_refused([&] { return ridge.error(100, -1e-9_q); }, "about 0:"));
  BOOST_TEST(ridge.error(400, -0.25_q + 1e-30_q).error.is_certified());
  BOOST_TEST(
      (ridge.error(400, -0.25_q).error.status() == Status::infinite && is_exactly(ridge.kappa(25, -1).kappa, 1)));
}

BOOST_AUTO_TEST_CASE(the_best_ridge_may_be_negative) {
  const Ridge plain(Spectrum({100, 1}, {2, 1000}), LinearLabels{{1, 0}, 0.01_q});
  BOOST_TEST(plain.optimal(50).gamma.note().find("still falling") != std::string::npos);
  // The least of the rational function E(kappa), by a scan in exact arithmetic.
  Rational least = 1000;
  for (Rational kappa = 4; kappa < 20; kappa += 0.01_q) {
    const Rational df2 = 2 * pow(100 / (100 + kappa), 2) + 1000 / pow(1 + kappa, 2);
    if (df2 < 50) least = std::min(least, (0.01_q + 200 * pow(kappa / (100 + kappa), 2)) / (1 - df2 / 50));
  }
  const OptimalRidge best = plain.with_negative_ridges().optimal(50);
  BOOST_TEST((best.gamma.is_certified() && best.gamma.enclosure().is_negative()));
  BOOST_TEST((best.error.enclosure().upper() <= least && least - 1e-5_q < best.error.enclosure().lower()));
  // With more samples than the rank it never is.
  BOOST_TEST(
      plain.with_negative_ridges().optimal(2000).gamma.enclosure().overlaps(plain.optimal(2000).gamma.enclosure()));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
