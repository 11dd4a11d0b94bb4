// The binary64 filter against the ball arithmetic that it stands in for.
#include <boost/test/unit_test.hpp>
#include <cfenv>
#include <limits>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "laws/quartic/model.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;

namespace {

constexpr double unset = std::numeric_limits<double>::quiet_NaN();

/// Points across each bulk, and on both sides of each edge down to its neighbouring doubles.
std::vector<double> points_for(const Law& law, test::Sampler& draw) {
  std::vector<double> points{0, -1, 5e-324, 1.7e308};
  for (const auto& row : law.edges(Accuracy::binary64())) {
    const double left = row.left.to_double(), right = row.right.to_double();
    if (right == 0 || std::isinf(2 * right)) continue;
    for (int i = 0; i < 12; ++i) points.push_back(draw.uniform(left, right));
    for (const double edge : {left, right}) {
      for (int i = 0; i < 4; ++i)
        points.push_back(edge + (right - left) * draw.decades(-15, -1) * (i % 2 == 0 ? 1 : -1));
      points.insert(points.end(), {std::nextafter(edge, 0.0), edge, std::nextafter(edge, HUGE_VAL)});
    }
  }
  return points;
}

double by_balls(const Law& law, double x) {
  return law.density(Rational::from_double(x), Accuracy::binary64()).to_double();
}

}  // namespace

BOOST_AUTO_TEST_CASE(both_kernels_agree_with_ball_arithmetic) {
  test::Sampler draw;
  int points_inside = 0;
  int proved_inside = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const double range = trial % 3 == 0 ? 8 : 1;
    const Rational phi = draw.positive(-range, range);
    const Shape shape{phi, trial % 7 == 0 ? phi : draw.positive(-range, range)};
    const Rational eta = ldexp(draw.positive(0, 1), trial % 5 == 0 ? draw.integer(-890, 890) : 0);
    const Rational zeta = eta * (trial % 4 == 0 ? draw.integer(0, 1) : 1 - draw.positive(-12, -0.01));
    const Quartic law(shape, eta, zeta);
    const detail::QuarticModel model(shape, {0, eta, zeta, eta - zeta});
    BOOST_TEST_REQUIRE(model.filter().has_value());

    const std::vector<double> points = points_for(law, draw);
    std::vector<double> portable(points.size(), unset), best(points.size(), unset);
    model.filter()->run(points, portable, detail::run_portable_kernel);
    model.filter()->run(points, best);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double truth = by_balls(law, points[i]);
      for (const double result : {portable[i], best[i]}) {
        BOOST_TEST_REQUIRE((std::isnan(result) || result == truth), "trial " << trial << ", x = " << points[i]);
      }
      points_inside += truth > 0 ? 1 : 0;
      proved_inside += best[i] > 0 ? 1 : 0;
    }
  }
  BOOST_TEST(2 * proved_inside > points_inside);
}

BOOST_AUTO_TEST_CASE(the_filter_declines_what_is_too_close_to_a_tie) {
  // The parameter eta is tuned until the density at x = 1 is within 2^-120 of a tie, on either side.
  const Shape shape{0.5_q, 2};
  const Rational tie = 0.5_q + "0x1p-54"_q;
  const auto excess = [&](const Rational& eta) {
    return Quartic(shape, eta, eta / 2).density(1, Accuracy::digits(70)).enclosure().midpoint().lower() - tie;
  };
  Rational previous = 1, eta = 1.02_q;
  while (abs(excess(eta)) > "0x1p-160"_q) {
    const Rational step = excess(eta) * (eta - previous) / (excess(eta) - excess(previous));
    previous = std::exchange(eta, Ball(eta - step, 256).lower());
  }
  for (const Rational& nudged : {eta - "0x1p-120"_q, eta + "0x1p-120"_q}) {
    const double expected = excess(nudged) > 0 ? 0.5 + 0x1p-53 : 0.5;
    BOOST_TEST(Quartic(shape, nudged, nudged / 2).density_quantity().evaluate_binary64(std::vector{1.0})[0] ==
               expected);
  }
}

BOOST_AUTO_TEST_CASE(results_overflow_and_underflow_as_rounding_says) {
  // Marchenko-Pastur at chi = 1 has density sqrt(3) / (2 pi eta) at x = eta.
  for (const int exponent : {-1070, -1025, -901, 899, 1020, 1023}) {
    const double eta = std::ldexp(1.0, exponent);
    const Ball truth = ldexp(sqrt(Ball(3, 200)) / Ball::pi(200), -1 - exponent);
    const Quantity density = Quartic({1, 1}, Rational::from_double(eta), 0).density_quantity();
    BOOST_TEST(density.evaluate_binary64(std::vector{eta})[0] == truth.lower().to_double());
  }
}

BOOST_AUTO_TEST_CASE(the_callers_floating_point_mode_changes_nothing) {
  std::vector<double> points{5e-324, 1e-310};
  for (int i = 1; i < 500; ++i) points.push_back(i / 100.0);
  const auto compute = [&] {
    const Quartic law({1, 1}, 1, 0.5_q);
    return std::pair(law.density_quantity().evaluate_binary64(points),
                     law.cdf(1e-620_q, Accuracy::binary64()).decimal().upper);
  };
  const auto expected = compute();
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    std::fenv_t saved;
    std::fegetenv(&saved);
    std::fesetround(mode);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040);  // flush to zero, and denormals are zero
#endif
    const auto result = compute();
    const bool mode_is_kept = std::fegetround() == mode;
    std::fesetenv(&saved);
    BOOST_TEST((result == expected && mode_is_kept));
  }
}
