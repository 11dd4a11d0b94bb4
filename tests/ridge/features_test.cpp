// Regression on random features.
#include "ridge/feature_model.hpp"
#include "ridge/oracle.hpp"
#include "rmtcert/laws/random_features.hpp"

namespace rmtcert::test {
namespace {

const Array input_eigenvalues{4, 2, "1/2"_q, 0};
const Array input_theta{1, -1, 2, 3};

/// The formulas as published, in rational arithmetic. They start from nu, so they need no root finder.
Expected expected_on_features(const Rational& width, const Rational& zeta, const Rational& n, const Rational& nu) {
  const Rational a = zeta / 6.5_q;
  Rational df1;
  Rational df2;
  Rational first;
  Rational second;
  for (std::size_t i = 0; i < input_theta.size(); ++i) {
    const Rational share = input_eigenvalues[i] / (input_eigenvalues[i] + nu);
    df1 += share;
    df2 += share * share;
    first += pow(input_theta[i], 2) * share * nu;
    second += pow(input_theta[i] * share, 2);
  }
  const Rational kappa = a * nu * (width - df1) - (1 - zeta);
  const Rational rate = a * (width - df2);
  const Rational room = kappa / (a * nu);
  const Rational outer_df2 = width - 2 * room + room * kappa / (nu * rate);
  return {kappa, kappa * (1 - (width - room) / n), outer_df2,
          (0.1_q + first - kappa / rate * second) / (1 - outer_df2 / n)};
}

Ridge isotropic_inputs(const Rational& noise) { return Ridge(Spectrum({1}, {100}), LinearLabels{{0.1_q}, noise}); }

}  // namespace

BOOST_AUTO_TEST_SUITE(random_features)

BOOST_AUTO_TEST_CASE(lists_and_matrices_hold_the_exact_error) {
  const Ridge listed(Spectrum(input_eigenvalues), LinearLabels{input_theta, 0.1_q});
  const Ridge dense(DenseCovariance(with_eigenvalues(input_eigenvalues)),
                    LinearLabels{product(reflection(4), input_theta), 0.1_q});
  // The width, zeta, n and nu. The last three have negative ridges, and the last two a negative kappa.
  const std::vector<std::array<Rational, 4>> cases{
      {2, 1, 5, 3},         {9, 1, 5, 1e-20_q},    {9, 0.5_q, 4, 7},  {2, 0.25_q, 50, 1e30_q},
      {9, 0.5_q, 4, 1.7_q}, {2, 0.5_q, 50, 3.5_q}, {9, 1, 50, -0.1_q}};
  for (const auto& [width, zeta, n, nu] : cases) {
    BOOST_TEST_CONTEXT("width " << width << ", zeta " << zeta << ", n " << n << ", nu " << nu) {
      const Expected expected = expected_on_features(width, zeta, n, nu);
      BOOST_TEST_REQUIRE(expected.df2 < n);
      for (const Ridge& inputs : {listed, dense}) {
        const Ridge ridge = inputs.with_random_features(width, 1, zeta).with_negative_ridges();
        check_error(ridge, n, expected, 25);
        BOOST_TEST(agrees(ridge.kappa(n, expected.gamma).df2, expected.df2));
        BOOST_TEST(is_refused([&, count = n] { return ridge.error(count, -9); }, "below the least ridge"));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(kappa_agrees_with_the_quartic) {
  // The features' Gram matrix has G(-gamma) = -(1 - DF1 / n1) / gamma, and DF1 = n (1 - gamma / kappa).
  const Rational gamma = 0.01_q;
  const Ridge ridge = isotropic_inputs(1).with_random_features(250, Activation("tanh"));
  const Ball kappa = ridge.kappa(300, gamma, Accuracy::digits(40)).kappa.enclosure();
  const Ball g(gamma, 256);
  const Quartic law(Shape::of_dimensions(100, 250, 300), Activation("tanh").constants());
  BOOST_TEST(agrees(law.stieltjes(-gamma, 0, Accuracy::digits(25)).re, (300 * (1 - g / kappa) / 250 - 1) / g));
}

BOOST_AUTO_TEST_CASE(the_terms_of_the_search_are_derivatives) {
  const auto inputs = detail::make_spectral_model(
      Spectrum(input_eigenvalues), detail::reduce_labels(LinearLabels{input_theta}, Spectrum(input_eigenvalues)));
  for (const Rational& zeta : {0_q, 0.5_q, 1_q}) {
    const auto model = detail::make_feature_model(inputs, 5, 1, zeta);
    const auto curve = model->curve(1, 1, 320);
    const Ball kappa(0.75_q, 320);
    const Ball step = ldexp(Ball(1), -100);
    const detail::CurveTerms at = curve->terms(7, kappa);
    const detail::CurveTerms next = curve->terms(7, kappa + step);
    const auto is_slope = [&](const Ball& from, const Ball& to, const Ball& slope) {
      return is_less(abs((to - from) / step - slope), ldexp(Ball(1), -80)) == Truth::yes;
    };
    BOOST_TEST(is_slope(at.slope, next.slope, 2 * at.z3 / 7));
    BOOST_TEST(is_slope(at.z3, next.z3, -3 * at.z4));
    BOOST_TEST(is_slope(at.rising.signal, next.rising.signal, 2 * kappa * at.rising.t3));
    BOOST_TEST(is_slope(at.rising.t3, next.rising.t3, -3 * at.rising.t4));
  }
}

BOOST_AUTO_TEST_CASE(no_ridge_is_the_limit_of_small_ones) {
  for (const Rational& noise : {0_q, 0.25_q}) {
    for (const Rational& zeta : {0_q, 0.5_q, 1_q}) {
      for (const int width : {50, 100, 200}) {
        for (const int n : {50, 100, 300}) {
          BOOST_TEST_CONTEXT("noise " << noise << ", zeta " << zeta << ", width " << width << ", n " << n) {
            const Ridge ridge = isotropic_inputs(noise).with_random_features(width, 1, zeta);
            const Value limit = ridge.error(n, 0).error;
            const double near = ridge.error(n, 1e-40_q).error.to_double();
            BOOST_TEST((limit.status() == Status::infinite ? near > 1e10 : std::abs(limit.to_double() - near) < 1e-10));
          }
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_optimum_beats_a_grid_of_ridges) {
  for (const Rational& zeta : {0.5_q, 1_q}) {
    for (const int width : {50, 100, 200}) {
      for (const int n : {80, 400}) {
        BOOST_TEST_CONTEXT("zeta " << zeta << ", width " << width << ", n " << n) {
          const Ridge ridge = isotropic_inputs(0.25_q).with_random_features(width, 1, zeta);
          const OptimalRidge best = ridge.optimal(n, Accuracy::digits(8));
          BOOST_TEST_REQUIRE((best.gamma.is_certified() && best.error.is_certified()));
          const Rational gamma = best.gamma.enclosure().lower();
          BOOST_TEST(ridge.error(n, gamma).error.enclosure().overlaps(best.error.enclosure()));
          for (const Rational& other : {0_q, 1e-4_q, 0.01_q, 1_q, gamma * 0.99_q, gamma * 1.01_q})
            BOOST_TEST((is_less(ridge.error(n, other).error.enclosure(), best.error.enclosure()) != Truth::yes));
        }
      }
    }
  }
  // Where the width is the rank, the error's slope at gamma = 0 has the sign of (n - p) / p - 3 * noise. It is exactly
  // zero in the first case, and in the second N and D vanish too.
  BOOST_TEST(is_exactly(isotropic_inputs(0.25_q).with_random_features(100, 1, 1).optimal(175).gamma, 0));
  BOOST_TEST(is_exactly(isotropic_inputs(0).with_random_features(100, 1, 1).optimal(100).gamma, 0));
  const Ridge irrational(Spectrum::power_law(0.5_q, 5), TargetPower::power_law(1, 0.01_q));
  BOOST_TEST(is_exactly(irrational.with_random_features(5, 1, 1).optimal(50).gamma, 0));
  // Features with no linear part learn nothing: the least error is the labels' variance.
  const OptimalRidge blind = isotropic_inputs(0.25_q).with_random_features(50, Activation("abs")).optimal(80);
  BOOST_TEST((blind.gamma.status() == Status::infinite && agrees(blind.error, 1.25_q)));
}

BOOST_AUTO_TEST_CASE(the_activation_sees_the_mean_variance_of_the_inputs) {
  // For x + x^2 at the variance s^2 = sigma_w^2 Tr / p = 4 * 6.5 / 4, zeta = s^2 and eta = s^2 + 2 s^4.
  const Ridge inputs(DenseCovariance(with_eigenvalues(input_eigenvalues)), LinearLabels{input_theta});
  const Value stated = inputs.with_random_features(3, 91, 6.5_q).error(5, 1, Accuracy::digits(40)).error;
  BOOST_TEST(agrees(inputs.with_random_features(3, Activation("x+x^2"), 2).error(5, 1).error, stated.enclosure()));
}

BOOST_AUTO_TEST_CASE(bad_features_are_refused) {
  const Ridge inputs = isotropic_inputs(1);
  BOOST_TEST(is_refused([&] { return inputs.with_random_features(0, 1, 1); }, "`width`"));
  BOOST_TEST(is_refused([&] { return inputs.with_random_features(5, 1, 2); }, "`zeta`"));
  BOOST_TEST(is_refused([&] { return inputs.with_random_features(5, 1, 1).resolvent(5, 1); }, "resolvent"));
  BOOST_TEST(is_refused([] { return Ridge(Spectrum({0})).with_random_features(5, 1, 1); }, "zero"));
  BOOST_TEST(is_refused(
      [] {
        return Ridge(Spectrum({1, -1e-9_q})).with_random_features(5, 1, 1).kappa(5, 1);
      },
      "`clip`"));
  BOOST_TEST(is_refused([] { return Ridge(Spectrum::power_law(2)).with_random_features(5, Activation("tanh")); },
                        "finite `p`"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
