// The binary64 filter against the ball arithmetic that it stands in for.
#include <boost/test/unit_test.hpp>
#include <cfenv>
#include <limits>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "laws/filter/filter.hpp"
#include "laws/quartic/parameters.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "support/filter.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;

namespace {

using detail::LawFilter;
constexpr auto portable = detail::fast::Instructions::portable;

/// Every quantity of a law, at ordinary points and at hard ones.
struct LawFilterTallies {
  test::FilterTally ordinary;
  test::FilterTally hard;

  /// The hard points lie on both sides of some edges, down to their neighbouring doubles, and at extreme heights.
  void compare(const Law& law, const LawFilter& other, test::Sampler& draw, bool is_ordinary, int count) {
    const std::vector<SupportInterval> rows = law.edges();
    const Rational atom = rows[0].right.exact() == 0 ? *rows[0].mass.exact() : 0;
    const Rational last = Rational::from_double(rows.back().right.to_double());
    std::vector<Rational> x{-last / 3, last * 2}, edges{0}, probabilities, tails{0, 1, atom}, shifts;
    for (int i = 0; i < count; ++i) {
      const SupportInterval& row = rows[draw.integer(atom > 0 ? 1 : 0, static_cast<int>(rows.size()) - 1)];
      const double left = row.left.to_double(), right = row.right.to_double(), edge = i % 2 == 0 ? left : right;
      x.push_back(Rational::from_double(draw.uniform(left, right * 1.1)) * (i % 2 == 0 ? 1 : 0.999_q));
      if (i < 4 || count >= 40) shifts.push_back(last * draw.positive(-6, 3));
      if (i >= 4) continue;
      for (const double side : {-1, 1}) {
        edges.push_back(Rational::from_double(edge + side * (right - left) * draw.decades(-16, -2)));
      }
      edges.push_back(Rational::from_double(edge));
    }
    probabilities = {Rational(draw.integer(1, 996), 997), atom + (1 - atom) * Rational(draw.integer(1, 996), 997)};
    tails.push_back(draw.integer(0, 1) == 0 ? atom + draw.positive(-15, -9) : 1 - draw.positive(-15, -9));

    const auto with = [&](test::FilterTally& tally, const Quantity& quantity, const std::vector<Rational>& points,
                          LawFilter::Function function, const Rational& height = 0) {
      const auto second = [&](auto in, auto out) { (other.at_height(height).*function)(in, out); };
      tally.compare(quantity, {quantity.definition().filter, second}, points);
    };
    test::FilterTally& usual = is_ordinary ? ordinary : hard;
    const Rational imag = last * draw.positive(-9, 1) * (draw.integer(0, 3) == 0 ? -1 : 1);
    const Rational tiny = last * draw.positive(-30, -9);
    with(usual, law.density_quantity(), x, &LawFilter::density);
    with(usual, law.stieltjes_quantity(imag), x, &LawFilter::stieltjes, imag);
    with(usual, law.cdf_quantity(), x, &LawFilter::cdf);
    with(usual, law.quantile_quantity(), probabilities, &LawFilter::quantile);
    with(usual, law.logdet_quantity(), shifts, &LawFilter::logdet);
    for (const Quantity& derived : {law.sf_quantity(), law.logpdf_quantity()}) {
      hard.compare(derived, {derived.definition().filter}, {x[0], x[1], x[2], x[3]});
    }
    usual.compare(law.isf_quantity(), {law.isf_quantity().definition().filter}, {probabilities[0]});
    with(usual, law.moments_quantity(), {1, draw.integer(2, 3)}, &LawFilter::moments);
    with(hard, law.stieltjes_quantity(), edges, &LawFilter::stieltjes);
    with(hard, law.density_quantity(tiny), edges, &LawFilter::density, tiny);
    with(hard, law.cdf_quantity(), edges, &LawFilter::cdf);
    with(hard, law.quantile_quantity(), tails, &LawFilter::quantile);
  }

  /// What only a covariance has. The hard spikes are beside the threshold and the greatest eigenvalue.
  void compare_own(const Covariance& law, const LawFilter& other, test::Sampler& draw, bool is_ordinary,
                   const Rational& greatest) {
    const Spike far = law.spike(greatest * 2);
    const Rational threshold = Rational::from_double(far.threshold.to_double());
    const Rational last = Rational::from_double(law.edges().back().right.to_double());
    std::vector<Rational> spikes, near{greatest * (1 + draw.positive(-20, -9))}, x;
    for (int i = 0; i < 5; ++i) {
      spikes.push_back(greatest + (threshold - greatest) * draw.positive(-1, 2));
      near.push_back(threshold + (threshold - greatest) * draw.positive(-18, -3) * (i % 2 == 0 ? 1 : -1));
      x.push_back(last * draw.positive(-2, 0.3));
    }
    const Quantity spike = law.spike_quantity(), shrinkage = law.shrinkage_quantity();
    const std::vector<detail::Filter> filters{spike.definition().filter, std::bind_front(&LawFilter::spike, other)};
    (is_ordinary ? ordinary : hard).compare(spike, filters, spikes);
    hard.compare(spike, filters, near);
    (is_ordinary ? ordinary : hard).compare(shrinkage, {shrinkage.definition().filter}, x);
  }

  void require_few_declined() const {
    BOOST_TEST(200 * ordinary.declined <= ordinary.points);
    BOOST_TEST(2 * hard.declined <= hard.points);
    BOOST_TEST_MESSAGE(ordinary.declined << " of " << ordinary.points << ", " << hard.declined << " of "
                                         << hard.points);
  }
};

}  // namespace

BOOST_AUTO_TEST_CASE(the_quartic_filter_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  LawFilterTallies tallies;
  for (int trial = 0; trial < 60; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const double range = trial % 3 == 0 ? 6 : 1;
      const Rational phi = draw.positive(-range, range);
      const Shape shape{phi, trial % 7 == 0 ? phi : draw.positive(-range, range)};
      const Rational eta = draw.positive(-30, 30);
      const Rational zeta = eta * (trial % 4 == 0 ? draw.integer(0, 1) : 1 - draw.positive(-2 * range, -0.01));
      const detail::QuarticData data(shape, {0, eta, zeta, eta - zeta});
      tallies.compare(Quartic(shape, eta, zeta), LawFilter::of_quartic(data, portable), draw, range == 1,
                      trial % 2 == 0 ? 6 : 40);
    }
  tallies.require_few_declined();
}

BOOST_AUTO_TEST_CASE(the_covariance_filter_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  LawFilterTallies tallies;
  for (int trial = 0; trial < 24; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const double range = trial % 3 == 0 ? 6 : 1;
      std::vector<Rational> eigenvalues, copies;
      for (int i = trial == 1 ? 259 : draw.integer(1, 6); i > 0; --i) {
        eigenvalues.push_back(i == 4 ? 0 : draw.positive(-range, range));
        copies.emplace_back(trial == 1 ? 1 : draw.integer(1, 100));
      }
      const Spectrum population(eigenvalues, copies);
      const Rational n = population.rank() * (trial % 7 == 0 ? 1 : draw.positive(-range, range));
      const Covariance law(population, n);
      const LawFilter other = LawFilter::of_covariance(population, n, portable);
      tallies.compare(law, other, draw, range == 1, trial % 2 == 1 ? 4 : trial == 2 ? 40 : 32);
      tallies.compare_own(law, other, draw, range == 1, *std::ranges::max_element(eigenvalues));
    }
  tallies.require_few_declined();
}

BOOST_AUTO_TEST_CASE(filtered_moments_agree_with_ball_arithmetic) {
  test::Sampler draw;
  test::FilterTally tally;
  for (int trial = 0; trial < 20; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const double range = trial % 3 == 0 ? 6 : 1;
      const Shape shape{draw.positive(-range, range), draw.positive(-range, range)};
      const Rational share = trial % 8 == 0 ? draw.integer(0, 1) : 1 - draw.positive(-2 * range, -0.01);
      std::vector<Rational> eigenvalues;
      for (int i = trial == 1 ? 131 : draw.integer(1, 6); i > 0; --i) {
        eigenvalues.push_back(i == 4 ? 0 : draw.positive(-range, range));
      }
      const auto scaled_law = [&](const Rational& scale) -> Law {
        if (trial % 2 == 0) return Quartic(shape, scale, scale * share);
        std::vector<Rational> scaled = eigenvalues;
        for (Rational& eigenvalue : scaled) eigenvalue *= scale;
        return Covariance(Spectrum(scaled), shape.phi);
      };
      // The last edge is near 1, so that high moments are doubles.
      const Rational last = Rational::from_double(scaled_law(1).edges().back().right.to_double());
      const Law law = scaled_law(draw.positive(-0.1, 0.1) / last);
      const Quantity moments = law.moments_quantity(), variance = law.variance_quantity();
      tally.compare(moments, {moments.definition().filter},
                    {draw.integer(1, 30), 64, draw.integer(1, trial < 2 ? 250 : 64)});
      tally.compare(variance, {variance.definition().filter}, {0});
    }
  BOOST_TEST(tally.declined == 0);
}

BOOST_AUTO_TEST_CASE(a_long_list_of_moments_is_filtered_to_the_end_of_the_doubles) {
  // At ratio 1 and variance s they are the Catalan numbers times s^k. For s = 1 they overflow after order 519.
  for (const auto& [scale, count] : {std::pair(1_q, 530), std::pair(0.26_q, 1100)}) {
    std::vector<Rational> orders;
    while (std::ssize(orders) < count + 1) orders.emplace_back(orders.size() + 1);
    for (const Law& law : {Law(Quartic({1, 1}, scale, 0)), Law(Covariance::marchenko_pastur(1, scale))}) {
      const std::vector<double> moments = detail::filter_rows(law.moments_quantity(), orders);
      const std::vector<double> ends = law.moments_quantity().evaluate_binary64(std::vector{519.0, 520.0});
      Rational exact = 1;
      int declined = 0;
      for (long k = 1; k <= count + 1; ++k) {
        exact *= Rational(4 * k - 2, k + 1) * scale;
        declined += std::isnan(moments[k - 1]) && std::isfinite(exact.to_double()) ? 1 : 0;
        BOOST_TEST_REQUIRE((std::isnan(moments[k - 1]) || moments[k - 1] == exact.to_double()));
      }
      BOOST_TEST(declined <= 2);  // exact ties
      BOOST_TEST((std::isfinite(ends[0]) && std::isinf(ends[1]) == (scale == 1)));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_filter_claims_nothing_outside_the_domain) {
  const Covariance law(Spectrum({1, 3, 10}), 1000);
  const auto claims = [](const Quantity& quantity, const std::vector<Rational>& points) {
    return std::ranges::any_of(detail::filter_rows(quantity, points), [](double x) { return !std::isnan(x); });
  };
  BOOST_TEST(!claims(law.spike_quantity(), {-1, 0, 0.5_q, 2, 6, 9.99_q, 10}));
  BOOST_TEST(!claims(law.shrinkage_quantity(), {-1, 0}));
  BOOST_TEST(!claims(law.logdet_quantity(), {-0.5_q, -2, -100}));
  BOOST_TEST(!claims(law.moments_quantity(), {-1, 1.5_q, 2 + 1e-25_q, 10'001}));
  BOOST_TEST(!claims(law.variance_quantity(), {1}));
}

BOOST_AUTO_TEST_CASE(a_kernel_that_starts_at_the_wrong_root_claims_nothing) {
  // At chi = 1 and zeta = 0 the equation is z M = (1 + M)^2. At z = 9/2 its roots are 1/2, which gives G = 1/3, and 2.
  using detail::FastValue;
  const FastValue one = FastValue::exactly(1), x = FastValue::exactly(4.5);
  const detail::fast::LawNumbers numbers{
      .chi = one, .psi = one, .delta = one, .zeta = FastValue::exactly(0), .eta = one};
  for (const double start : {0.5, 2.0}) {
    detail::fast::Planar<double> root{start, 0};
    std::array<FastValue, 2> g;
    detail::fast::run_quartic_kernel<double>(
        {detail::fast::LawTask::stieltjes, 1, &x, &numbers, 0, &root, g.data(), 2});
    BOOST_TEST((start == 2 ? !g[0].is_finite() : g[0].rounded() == 1.0 / 3));
  }
}

BOOST_AUTO_TEST_CASE(a_log_density_is_minus_infinity_outside_the_support) {
  const Quantity logpdf = Covariance::marchenko_pastur(0.25_q).logpdf_quantity();  // from 1/4 to 9/4
  const std::vector<double> values = logpdf.evaluate_binary64(std::vector{-1.0, 0.125, 1.0, 3.0});
  const double infinity = std::numeric_limits<double>::infinity();
  BOOST_TEST((values[0] == -infinity && values[1] == -infinity && std::isfinite(values[2]) && values[3] == -infinity));
  const auto rows = detail::evaluate_rows(logpdf, std::vector<Rational>{3, 1, 4}, Accuracy::binary64());
  BOOST_TEST((rows[1][0].is_certified() && rows[2][0].to_double() == -infinity));
  BOOST_TEST(rows[2][0].note() == "the density is zero");
}

BOOST_AUTO_TEST_CASE(a_quantile_finds_its_own_bulk_among_many) {
  // The large eigenvalues have a bulk each, and the small ones share one.
  for (const int n : {50, 80, 20'000}) {
    const Covariance law(Spectrum::power_law(2, 80), n);
    Rational mass;
    for (const SupportInterval& row : law.edges()) {
      const Rational middle = mass + *row.mass.exact() / 3;
      mass += *row.mass.exact();
      if (row.right.exact() == 0) continue;
      BOOST_TEST(law.quantile(mass).enclosure().overlaps(row.right.enclosure()));
      if (*row.mass.exact() * 80 == 1 && mass < 1) continue;
      BOOST_TEST(
          law.cdf(law.quantile(middle).enclosure().lower(), Accuracy::digits(8)).to_double() == middle.to_double(),
          boost::test_tools::tolerance(1e-7));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_filtered_value_keeps_its_exactness_and_its_scale) {
  const Quartic law({3, 1}, 1, 0.5_q);
  BOOST_TEST((law.cdf(1e-3_q, Accuracy::binary64()).exact() == Rational(2, 3)));
  BOOST_TEST((law.cdf(100, Accuracy::binary64()).exact() == Rational(1)));
  const ComplexValue g = law.stieltjes(100, 1, Accuracy::binary64());
  BOOST_TEST(g.im.bits() == 106);
  BOOST_TEST(g.im.scale().overlaps(law.stieltjes(100, 1).im.scale()));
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
