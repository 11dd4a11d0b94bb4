// The error of a spectrum.
#include "numeric/quantity_definition.hpp"
#include "ridge/oracle.hpp"

namespace rmtcert::test {
namespace {

Array diagonal(const Array& entries) {
  return tabulate(entries.size(), entries.size(), [&](auto i, auto j) { return i == j ? entries[i] : 0; });
}

Ridge isotropic(const Rational& eigenvalue, long p, const Rational& theta, const Rational& noise) {
  return Ridge(Spectrum({eigenvalue}, {p}), LinearLabels{{theta}, noise});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(error)

BOOST_AUTO_TEST_CASE(every_form_of_labels_gives_the_same_error) {
  Sampler draw;
  for (int trial = 0; trial < 20; ++trial) {
    BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      const Array eigenvalues = tabulate(6, 1, [&](auto i, auto) { return i == 2 ? 0 : draw.positive(-6, 6); });
      const LinearLabels linear{tabulate(6, 1, [&](auto, auto) { return draw.rational(); }), draw.positive(-9, 1)};
      const Array omega = diagonal(eigenvalues);
      const Array cross = product(omega, linear.theta);
      const Rational n = 5 + draw.positive(-3, 2);
      const Expected expected = expected_at(omega, linear, n, draw.positive(-8, 8));
      const Array power = tabulate(6, 1, [&](auto i, auto) { return cross[i] * linear.theta[i]; });
      for (const Labels& labels :
           std::vector<Labels>{linear, TargetPower{power, linear.noise_variance},
                               GeneralLabels{cross, linear.noise_variance + dot(cross, linear.theta)},
                               TeacherLabels{omega, omega, linear.theta, linear.noise_variance}}) {
        check_error(Ridge(Spectrum(eigenvalues), labels), n, expected, 30);
      }
      const RidgeError split = Ridge(Spectrum(eigenvalues), linear).error(n, expected.gamma);
      const Rational variance = linear.noise_variance * expected.df2 / (n - expected.df2);
      BOOST_TEST(agrees(*split.variance, variance));
      BOOST_TEST(agrees(*split.bias, expected.error - linear.noise_variance - variance));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_threshold_has_its_closed_form_in_any_units) {
  // At n = p and Omega = I, kappa^2 = gamma (1 + kappa).
  const Ball gamma(1e-26_q, 400);
  const Ball kappa = (gamma + sqrt(gamma * gamma + 4 * gamma)) / 2;
  const Ball error = ((1 + kappa) * (1 + kappa) / 2 + kappa * kappa / 4) / (kappa * (2 + kappa));
  for (const Rational& unit : {1_q, 1e200_q, 1e-200_q}) {
    const Ridge ridge = isotropic(unit * unit, 16, 1 / (8 * unit), 0.5_q);
    BOOST_TEST(agrees(ridge.error(16, 1e-26_q * unit * unit, Accuracy::digits(50)).error, error));
  }
}

BOOST_AUTO_TEST_CASE(ridgeless_limits_are_exact_or_infinite) {
  const Ridge noisy = isotropic(1, 4, 0.5_q, 0.1_q);
  const RidgeError below = noisy.error(2, 0);
  BOOST_TEST(agrees(below.error, 0.7_q));  // (1 - n/p) |theta|^2 + delta^2 p / (p - n)
  BOOST_TEST(is_exactly(below.train_error, 0));
  const RidgeError above = noisy.error(5, 0);
  BOOST_TEST((is_exactly(above.error, 0.5_q) && is_exactly(*above.bias, 0) && is_exactly(above.train_error, 0.02_q)));

  const RidgeError threshold = noisy.error(4, 0);
  BOOST_TEST((threshold.error.status() == Status::infinite && threshold.variance->status() == Status::infinite));
  BOOST_TEST(threshold.error.note().find("interpolation threshold") != std::string::npos);
  BOOST_TEST((is_exactly(*threshold.bias, 0) && is_exactly(threshold.train_error, 0)));
  BOOST_TEST(is_exactly(isotropic(1, 4, 0.5_q, 0).error(4, 0).error, 0));

  const Ridge interpolable(Spectrum({"1/3"_q, "1/7"_q}), GeneralLabels{{1, 1}, 10});
  BOOST_TEST((is_exactly(interpolable.error(2, 0).error, 0) && !interpolable.error(2, 0).bias));
  BOOST_TEST(is_exactly(Ridge(Spectrum({1, 0}), TargetPower{{5, "1/3"_q}}).error(4, 0).error, "4/9"_q));
}

BOOST_AUTO_TEST_CASE(binary64_ties_go_to_even) {
  // The error is 3 delta^2, and 3 times the double 0.1 lies halfway between two doubles.
  const Rational noise = Rational::from_double(0.1);
  BOOST_TEST(isotropic(1, 2, 1, noise).error(3, 0, Accuracy::binary64()).error.to_double() == 3 * 0.1);
  BOOST_TEST(isotropic(3, 3, 0, noise).error(2, 0, Accuracy::binary64()).error.to_double() == 3 * 0.1);
}

BOOST_AUTO_TEST_CASE(a_tiny_negative_eigenvalue_is_kept) {
  const Array eigenvalues{1, 2, -1e-9_q};
  const LinearLabels labels{{1, 1, 1}, 0.1_q};
  const Ridge ridge(Spectrum(eigenvalues), labels);
  check_error(ridge, 3, expected_at(diagonal(eigenvalues), labels, 3, 1e-7_q), 30);
  BOOST_TEST(is_refused([&] { return ridge.error(3, 0); }, "`clip`"));
}

BOOST_AUTO_TEST_CASE(an_interval_of_ridges_holds_each_of_its_points) {
  const Ridge ridge(Spectrum({3, 1}, {5, 9}), LinearLabels{{1, 2}, 1});
  const auto range = ridge.error_quantity().definition().at({10, Real::between(0.99_q, 1.01_q)}).enclose(128);
  for (const Rational& gamma : {0.99_q, 1_q, 1.01_q}) {
    BOOST_TEST(range[1].ball.encloses(ridge.error(10, gamma).error.enclosure()));
  }
  BOOST_TEST(range[1].ball.accurate_bits() >= 4);
}

BOOST_AUTO_TEST_CASE(lambda_is_n_gamma_and_the_mix_up_is_predicted) {
  const Ridge ridge = isotropic(1, 4, 0.5_q, 0.1_q);
  const std::vector<Rational> point{8, 2};
  const Value error = ridge.error(8, 0.25_q, Accuracy::digits(30)).error;
  BOOST_TEST(agrees(ridge.error_quantity(Penalty::lambda).evaluate(point)[1], error.enclosure()));
  const detail::Mistake mistake = ridge.error_quantity().definition().mistakes.front();
  BOOST_TEST(mistake.predict(point, 1, 0).at(0) == error.to_double(), boost::test_tools::tolerance(1e-12));
}

BOOST_AUTO_TEST_CASE(bad_labels_are_refused_by_name) {
  const Spectrum spectrum({1, 2});
  BOOST_TEST(is_refused([&] { return Ridge(spectrum, LinearLabels{{1, 2, 3}}); }, "`theta` has 3 entries"));
  BOOST_TEST(is_refused([&] { return Ridge(spectrum, LinearLabels{{1, 2}, -1}); }, "`noise_variance`"));
  BOOST_TEST(is_refused([&] { return Ridge(spectrum, TargetPower{{1, -2}}); }, "entry 2 of `target_power`"));
  BOOST_TEST(is_refused([&] { return Ridge(spectrum, ObservedLabels{{1, 2}}); }, "`features`"));
  BOOST_TEST(is_refused([&] { return Ridge(spectrum).error(1, 1); }, "needs labels"));
  const Ridge impossible(spectrum, GeneralLabels{{1, 2}, 3 - 1e-40_q});
  BOOST_TEST(impossible.error(4, 1).error.is_certified());
  BOOST_TEST(is_refused([&] { return impossible.error(4, 1e-30_q); }, "provably negative"));
  const Ridge outside_range(Spectrum({1, 0}), GeneralLabels{{1, 1e-9_q}, 5});
  BOOST_TEST(is_refused([&] { return outside_range.error(4, 0); }, "provably negative"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
