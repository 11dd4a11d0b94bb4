// The optimal ridge.
#include <cmath>

#include "numeric/quantity_definition.hpp"
#include "ridge/oracle.hpp"

namespace rmtcert::test {
namespace {

/// The least error over a fine grid of kappa, in plain double.
double scan(const std::vector<double>& eigenvalues, const std::vector<double>& power, double copies, double noise,
            double n) {
  double least = HUGE_VAL;
  for (int step = -16'000; step < 12'000; ++step) {
    const double kappa = std::pow(10.0, step / 1000.0);
    double df1 = 0;
    double df2 = 0;
    double numerator = noise;
    for (std::size_t i = 0; i < eigenvalues.size(); ++i) {
      const double share = eigenvalues[i] / (eigenvalues[i] + kappa);
      df1 += copies * share;
      df2 += copies * share * share;
      numerator += copies * power[i] * std::pow(kappa / (eigenvalues[i] + kappa), 2);
    }
    if (df1 <= n && df2 < n && kappa > -eigenvalues.back()) least = std::min(least, numerator / (1 - df2 / n));
  }
  return least;
}

bool mentions(const std::string& text, const char* words) { return text.find(words) != std::string::npos; }

}  // namespace

BOOST_AUTO_TEST_SUITE(optimum)

BOOST_AUTO_TEST_CASE(no_point_of_a_fine_grid_does_better) {
  Sampler draw;
  for (int trial = 0; trial < 40; ++trial) {
    BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      const double last = trial % 4 == 0 ? -1e-9 : draw.decades(-7, -4);
      const std::vector<double> eigenvalues{draw.decades(2, 4), draw.decades(-1, 1), draw.decades(-4, -2), last};
      const std::vector<double> power{draw.decades(-4, 0), draw.decades(-4, 0), draw.decades(-2, 0),
                                      draw.decades(-4, -2)};
      const double noise = draw.decades(-3, 1);
      const int n = draw.integer(1, 30);
      const Ridge ridge(Spectrum(eigenvalues, {4, 4, 4, 4}), TargetPower{power, Rational::from_double(noise)});
      const OptimalRidge best = ridge.optimal(n, Accuracy::digits(25));
      BOOST_TEST_REQUIRE((best.gamma.is_certified() && best.kappa.is_certified() && best.error.is_certified()));
      BOOST_TEST(best.error.to_double() <= scan(eigenvalues, power, 4, noise, n) * (1 + 1e-12));
      BOOST_TEST(agrees(ridge.error(n, best.gamma.enclosure().upper()).error, best.error.enclosure()));
    }
  }
}

BOOST_AUTO_TEST_CASE(an_isotropic_target_has_the_bayes_ridge) {
  // gamma = delta^2 / (n theta^2), whatever the spectrum. The matrix is not seen to be such, so it is searched.
  const Array eigenvalues{5, 2, 1, 0.01_q};
  const Array theta{3, -3, 3, 3};
  const Ridge listed(Spectrum(eigenvalues), LinearLabels{theta, 2});
  const Ridge dense(DenseCovariance(with_eigenvalues(eigenvalues)), LinearLabels{product(reflection(4), theta), 2});
  for (const int n : {1, 4, 9}) {
    BOOST_TEST(is_exactly(listed.optimal(n).gamma, Rational(2, 9 * n)));
    BOOST_TEST(agrees(dense.optimal(n, Accuracy::digits(200)).gamma, Rational(2, 9 * n)));
  }
}

BOOST_AUTO_TEST_CASE(an_optimum_at_zero_is_flagged) {
  const auto is_ridgeless = [](const OptimalRidge& best) {
    return is_exactly(best.gamma, 0) && mentions(best.gamma.note(), "gamma = 0") && best.error.is_certified();
  };
  const Ridge aligned(Spectrum({100, 1}, {2, 200}), LinearLabels{{1, 0}, 0.01_q});
  BOOST_TEST(is_ridgeless(aligned.optimal(20)));
  const Ridge noiseless(Spectrum({3, 1}), LinearLabels{{1, 2}});
  BOOST_TEST((is_ridgeless(noiseless.optimal(2)) && is_exactly(noiseless.optimal(5).error, 0)));
  // Here the derivative vanishes exactly at the end.
  const Array theta = product(reflection(3), {1, 1, 1});
  BOOST_TEST(is_ridgeless(Ridge(DenseCovariance(with_eigenvalues({5, 2, 1})), LinearLabels{theta}).optimal(2)));
}

BOOST_AUTO_TEST_CASE(pure_noise_wants_an_infinite_ridge_and_a_faint_signal_does_not) {
  const OptimalRidge noise = Ridge(Spectrum({3, 1, 0}), LinearLabels{{0, 0, 7}, 2}).optimal(5);
  BOOST_TEST((noise.gamma.status() == Status::infinite && mentions(noise.gamma.note(), "gamma = inf")));
  BOOST_TEST(is_exactly(noise.error, 2));
  // For a faint signal, gamma tends to delta^2 Tr Omega^2 / (n |c|^2).
  const OptimalRidge faint = Ridge(Spectrum({3, 1}), LinearLabels{{0, 1e-30_q}, 2}).optimal(5);
  BOOST_TEST(agrees(faint.gamma, Ball(4e60_q, 256).widened(1000)));
}

BOOST_AUTO_TEST_CASE(a_minimum_beyond_the_last_sample_is_not_lost) {
  // A faint signal's optimum is near gamma = 4e200, which so few bits do not reach. Its error is within 1e-200 of 2.
  const Ridge faint(Spectrum({3, 1}), LinearLabels{{0, 1e-100_q}, 2});
  const OptimalRidge best = faint.optimal(5, Accuracy::digits(3).with_max_bits(64));
  BOOST_TEST((mentions(best.gamma.reason(), "gamma = inf") && !best.gamma.enclosure().is_finite()));
  BOOST_TEST(best.error.enclosure().contains(2 - 1e-200_q));
}

BOOST_AUTO_TEST_CASE(the_error_has_its_optimum_for_a_landmark) {
  const auto landmarks = [](const Labels& labels, Penalty penalty) {
    const Quantity error = Ridge(Spectrum({1}, {4}), labels).error_quantity(penalty);
    return error.definition().landmarks(std::vector<Rational>{4, 7});
  };
  // gamma = delta^2 / (n theta^2) = 1/2, where kappa = 1, D = 3/4 and N = 3.
  const detail::Landmark found = landmarks(LinearLabels{{1}, 2}, Penalty::gamma).at(0);
  BOOST_TEST((found.x == 0.5 && std::abs(found.y.value() - 4) < 1e-8 && found.label == "optimum at n = 4"));
  BOOST_TEST(landmarks(LinearLabels{{1}, 2}, Penalty::lambda).at(0).x == 2);
  BOOST_TEST(std::isinf(landmarks(LinearLabels{{0}, 2}, Penalty::lambda).at(0).x));
  BOOST_TEST(landmarks(LinearLabels{{0}, 0}, Penalty::gamma).empty());   // flat
  BOOST_TEST(landmarks(GeneralLabels{{1}, 3}, Penalty::gamma).empty());  // negative at small ridges
}

BOOST_AUTO_TEST_CASE(a_flat_error_is_certified_and_its_ridge_is_not) {
  const OptimalRidge flat = Ridge(Spectrum(Array{0, 0}), LinearLabels{{1, 1}, 3}).optimal(5);
  BOOST_TEST(is_exactly(flat.error, 3));
  BOOST_TEST((flat.gamma.status() == Status::undecided && mentions(flat.gamma.reason(), "every gamma")));
}

BOOST_AUTO_TEST_CASE(two_minima_that_the_precision_cannot_order_are_both_enclosed) {
  // Bisect on the noise for the point at which the optimum jumps from one local minimum to the other.
  const auto ridge = [](const Rational& noise) {
    return Ridge(Spectrum({1000, 1, 0.001_q}, {4, 4, 4}), LinearLabels{{0.001_q, 0.01_q, 30}, noise});
  };
  Rational low = 0.5_q;
  Rational high = 4;
  for (int step = 0; step < 72; ++step) {
    const Rational middle = (low + high) / 2;
    (ridge(middle).optimal(14, Accuracy::digits(3)).gamma.to_double() < 1 ? low : high) = middle;
  }
  const OptimalRidge tied = ridge(low).optimal(14, Accuracy::digits(10).with_max_bits(64));
  BOOST_TEST((tied.error.is_certified() && mentions(tied.gamma.reason(), "could not be told apart")));
  BOOST_TEST(tied.gamma.enclosure().encloses(ridge(low).optimal(14).gamma.enclosure()));
  BOOST_TEST(tied.gamma.enclosure().encloses(ridge(high).optimal(14).gamma.enclosure()));
}

BOOST_AUTO_TEST_CASE(a_negative_error_anywhere_is_refused) {
  const Ridge impossible(Spectrum({1, 2}), GeneralLabels{{1, 1}, 1});
  BOOST_TEST(is_refused([&] { return impossible.optimal(9); }, "provably negative"));
  BOOST_TEST(is_refused([&] { return impossible.optimal(0); }, "`n`"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
