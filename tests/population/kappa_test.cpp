#include <cmath>

#include "population/kappa_quantity.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::KappaEquation;
using test::agrees;

namespace {

std::vector<Value> solve(const Spectrum& spectrum, const Rational& n, const Rational& gamma,
                         const Accuracy& accuracy = Accuracy::digits(30)) {
  return kappa_quantity(KappaEquation(spectrum), {}).evaluate(std::vector{n, gamma}, accuracy);
}

/// p eigenvalues equal to 1: kappa^2 - (gamma + p / n - 1) kappa - gamma = 0.
Ball isotropic_kappa(const Rational& p, const Rational& n, const Rational& gamma, int bits = 8000) {
  const Ball half_sum((gamma + p / n - 1) / 2, bits);
  return half_sum + sqrt(half_sum * half_sum + Ball(gamma, bits));
}

/// kappa - gamma - kappa df1 / n, by its definition.
Rational residual(const Spectrum& spectrum, const Rational& n, const Rational& gamma, const Rational& kappa) {
  Rational df1;
  for (std::size_t entry = 0; entry < spectrum.size(); ++entry) {
    const Rational eigenvalue = *spectrum.eigenvalue(entry).exact();
    df1 += spectrum.multiplicity(entry) * eigenvalue / (eigenvalue + kappa);
  }
  return kappa - gamma - kappa * df1 / n;
}

bool changes_sign_across(const Value& kappa, const Spectrum& spectrum, const Rational& n, const Rational& gamma) {
  return kappa.is_certified() && residual(spectrum, n, gamma, kappa.enclosure().lower()) <= 0 &&
         residual(spectrum, n, gamma, kappa.enclosure().upper()) >= 0;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(kappa)

BOOST_AUTO_TEST_CASE(isotropic_closed_form_around_the_threshold) {
  for (const Rational& n : {Rational(99), Rational(100), 100 + 1e-30_q, Rational(101), 1e-8_q, 1e20_q}) {
    for (const Rational& gamma : {1e-900_q, 1e-18_q, 0.1_q, 1e400_q}) BOOST_TEST_CONTEXT(n << ", " << gamma) {
        const Ball truth = isotropic_kappa(100, n, gamma);
        const std::vector<Value> values = solve(Spectrum({1}, {100}), n, gamma);
        BOOST_TEST(agrees(values[0], truth));
        BOOST_TEST(agrees(values[1], 100 / (1 + truth)));
        BOOST_TEST(agrees(values[2], 100 / ((1 + truth) * (1 + truth))));
      }
  }
  BOOST_TEST(agrees(solve(Spectrum({1}, {100}), 7, 1, Accuracy::digits(2000))[0], isotropic_kappa(100, 7, 1)));
}

BOOST_AUTO_TEST_CASE(zero_and_rational_roots_are_exact) {
  const Spectrum spectrum({3, 0, 1}, {2, 5, 2});
  for (const int n : {4, 5}) {
    const std::vector<Value> values = solve(spectrum, n, 0);
    BOOST_TEST(
        (values[0].exact() == Rational(0) && values[1].exact() == Rational(4) && values[2].exact() == Rational(4)));
  }
  BOOST_TEST((solve(spectrum, 5, {1, 2})[0].exact() == Rational(1)));
  BOOST_TEST((solve(Spectrum({0}), 5, {1, 3})[0].exact() == Rational(1, 3)));
}

BOOST_AUTO_TEST_CASE(ties_go_to_even) {
  // 3 times the double nearest 0.1 lies midway between two doubles.
  for (const double eigenvalue : {0.1, 0x1.999999999999ap-900}) {
    const Spectrum spectrum({Rational::from_double(eigenvalue)}, {4});
    BOOST_TEST(solve(spectrum, 1, 0, Accuracy::binary64())[0].to_double() == 3 * eigenvalue);
  }
  // kappa = sqrt(2) solves it for eigenvalues 1 and 2, and df2 is irrational; no false tie may be found.
  const KappaEquation equation(Spectrum({1, 2}));
  BOOST_TEST(!equation.equals(1, 0, detail::KappaField::kappa, 1.4142135623730950488_q, 64));
  BOOST_TEST(!equation.equals(1, 0, detail::KappaField::df2, 0.5147186257614297072_q, 64));
  BOOST_TEST(equation.equals(1, 0, detail::KappaField::df1, 1, 64));
}

BOOST_AUTO_TEST_CASE(the_exact_residual_changes_sign_across_each_enclosure) {
  test::Sampler draw;
  for (int trial = 0; trial < 200; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      std::vector<Rational> eigenvalues(trial % 50 == 0 ? 250 : draw.integer(2, 8));
      for (Rational& eigenvalue : eigenvalues) eigenvalue = draw.positive(-30, 30);
      const Spectrum spectrum{Array(eigenvalues)};
      const Rational n = draw.integer(1, static_cast<int>(eigenvalues.size()) + 1);
      const Rational gamma = n < spectrum.rank() && trial % 2 == 0 ? Rational() : draw.positive(-37, 30);
      BOOST_TEST(changes_sign_across(solve(spectrum, n, gamma)[0], spectrum, n, gamma));
    }
}

BOOST_AUTO_TEST_CASE(the_slope_does_not_cancel_at_the_threshold) {
  const detail::KappaRoot root = KappaEquation(Spectrum({1}, {16})).certify(16, 1e-200_q, 128);
  const Ball kappa = isotropic_kappa(16, 16, 1e-200_q);
  BOOST_TEST(root.slope.ball.overlaps(1 - 1 / ((1 + kappa) * (1 + kappa))));
  BOOST_TEST(root.slope.ball.accurate_bits() > 110);
}

BOOST_AUTO_TEST_CASE(intervals_across_the_threshold_hold_every_root) {
  const Real n = Real::between(99, 101);
  const detail::KappaRoot root = KappaEquation(Spectrum({1}, {100})).certify(n, Real::between(0, 1e-6_q), 128);
  BOOST_TEST(root.kappa.ball.contains(0));
  BOOST_TEST(root.kappa.ball.encloses(isotropic_kappa(100, 99, 1e-6_q)));
  BOOST_TEST(root.kappa.ball.upper() < 0.011_q);
}

BOOST_AUTO_TEST_CASE(a_negative_eigenvalue_does_not_lure_the_root) {
  const Spectrum spectrum({1, -1e-9_q}, {200, 1});
  BOOST_TEST(residual(spectrum, 100, 1e-3_q, 1.000000001e-9_q).sign() !=
             residual(spectrum, 100, 1e-3_q, 1.1e-9_q).sign());
  const Value kappa = solve(spectrum, 100, 1e-3_q)[0];
  BOOST_TEST(changes_sign_across(kappa, spectrum, 100, 1e-3_q));
  BOOST_TEST(kappa.enclosure().lower() > 1);

  const Spectrum faint({1, -1e-300_q}, {100, 1});
  BOOST_TEST(changes_sign_across(solve(faint, 100, 1e-290_q)[0], faint, 100, 1e-290_q));
}

BOOST_AUTO_TEST_CASE(negative_eigenvalues_without_a_root_are_refused) {
  const Spectrum spectrum({1, -1e-9_q}, {200, 1});
  const auto offers_remedies = [](const InputError& error) {
    const std::string message = error.what();
    return message.find("`clip`") != std::string::npos && message.find("`rank`") != std::string::npos;
  };
  BOOST_CHECK_EXCEPTION(solve(spectrum, 400, 0), InputError, offers_remedies);
  BOOST_CHECK_EXCEPTION(solve(spectrum, 400, 1e-12_q), InputError, offers_remedies);
  BOOST_CHECK_EXCEPTION(solve(Spectrum({1, -0.5_q}), 1, 10), InputError, offers_remedies);
  BOOST_TEST(agrees(solve(spectrum.clipped(), 400, 1e-12_q)[0], isotropic_kappa(200, 400, 1e-12_q)));
  BOOST_CHECK_THROW(solve(spectrum, 0, 1), InputError);
  BOOST_CHECK_THROW(solve(spectrum, 1, -1), InputError);
}

BOOST_AUTO_TEST_CASE(conventions_and_their_mistakes) {
  const Quantity quantity = kappa_quantity(KappaEquation(Spectrum({1}, {100})), {.is_lambda = true});
  const std::vector<Rational> point{50, 5};
  BOOST_TEST(agrees(quantity.evaluate(point)[0], isotropic_kappa(100, 50, 0.1_q)));
  const auto predicted = [&](int index) { return quantity.definition().mistakes[index].predict(point, 0, 0).at(0); };
  BOOST_TEST(predicted(0) == 50 * isotropic_kappa(100, 50, 0.1_q).approximate(), boost::test_tools::tolerance(1e-14));
  BOOST_TEST(predicted(1) == isotropic_kappa(100, 50, 5).approximate(), boost::test_tools::tolerance(1e-14));
  const std::vector<Rational> claimed{3};
  BOOST_TEST(quantity.definition().residual(point, claimed, 64).contains(1.4_q));
}

BOOST_AUTO_TEST_SUITE_END()
