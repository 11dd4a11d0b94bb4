#include <boost/test/unit_test.hpp>

#include "check/tables.hpp"
#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {
namespace {

std::string verdict(const Quantity& quantity, double x, double claim, const Tolerance& tolerance = {}) {
  return std::string(to_string(check_function(
                                   quantity, {x}, [=](double) { return claim; }, tolerance)
                                   .verdict));
}

/// sqrt(4 - x) / (2 pi sqrt(x)), on (0, 4].
const Quantity& square_density() {
  static const Quantity quantity = marchenko_pastur(1).density_quantity();
  return quantity;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(verdicts)

BOOST_AUTO_TEST_CASE(the_tolerance_is_relative_or_absolute) {
  const double truth = density(1, 2);
  BOOST_TEST(verdict(square_density(), 2, truth * (1 + 0.99e-10)) == "ok");
  BOOST_TEST(verdict(square_density(), 2, truth * (1 + 1.01e-10)) == "wrong");
  BOOST_TEST(verdict(square_density(), 2, truth + 0.9e-3, {.atol = 1e-3_q}) == "ok");
  BOOST_TEST(verdict(square_density(), 5, 0) == "ok");
  BOOST_TEST(verdict(square_density(), 5, 1e-300) == "wrong");
  BOOST_TEST(verdict(square_density(), 5, 1e-17, {.atol = 1e-15_q}) == "ok");
}

BOOST_AUTO_TEST_CASE(a_claim_exactly_on_the_tolerance_is_ok) {
  const Quantity moments = marchenko_pastur(1).moments_quantity();  // the Catalan numbers
  const auto judge = [&](const Rational& claim, const Rational& rtol) {
    return check(moments, {{{3}}, {{"moment", {claim}}}}, {{.rtol = rtol, .given = Given::exact}}).verdict;
  };
  BOOST_TEST((judge(5.5_q, 0.1_q) == Verdict::ok));
  BOOST_TEST((judge(5.5_q + 1e-200_q, 0.1_q) == Verdict::wrong));
  BOOST_TEST((judge(5, 0) == Verdict::ok));
  BOOST_TEST(verdict(moments, 3, 5.1) == "wrong");  // an order is not moved
  BOOST_TEST(verdict(marchenko_pastur(1).stieltjes_quantity(), 3, 0.5, {.rtol = 0}) == "ok");
}

BOOST_AUTO_TEST_CASE(digits_and_ulps_are_measured) {
  const double truth = 0.15915494309189535;  // 1 / (2 pi), correctly rounded
  const double three_up = truth + 3 * (std::nextafter(truth, 1) - truth);
  const std::vector claims{truth, three_up, truth * (1 + 1e-6), -truth};
  const CheckResult result = check(square_density(), {{{2}}, {ClaimedField::of("density", claims)}});
  BOOST_TEST(result.worst(0).ulps == 0);
  BOOST_TEST(result.worst(0).correct_digits > 15.5);
  BOOST_TEST(result.worst(1).ulps == 3);
  BOOST_TEST(std::abs(result.worst(2).correct_digits - 6) < 0.01);
  BOOST_TEST(result.worst(3).correct_digits == 0);
  BOOST_TEST(result.worst_rows(3) == (std::vector<std::size_t>{3, 2, 1}));
  BOOST_TEST(result.count(Verdict::wrong) == 2U);
  BOOST_TEST(!result.passed);
}

BOOST_AUTO_TEST_CASE(an_edge_excuses_four_ulps_and_no_more) {
  const double ulp = std::ldexp(1.0, -51);  // just below 4
  const double x = 4 - 100 * ulp;
  const auto at_distance = [&](double ulps) { return std::sqrt(ulps * ulp) / (4 * std::numbers::pi); };
  BOOST_TEST(verdict(square_density(), x, at_distance(100)) == "ok");
  for (const double ulps : {96.01, 99.5, 103.99})
    BOOST_TEST(verdict(square_density(), x, at_distance(ulps)) == "ill-conditioned");
  for (const double ulps : {95.99, 104.01, 0.0}) BOOST_TEST(verdict(square_density(), x, at_distance(ulps)) == "wrong");
  BOOST_TEST(verdict(square_density(), x, at_distance(99), {.given = Given::exact}) == "wrong");
  BOOST_TEST(verdict(square_density(), x, at_distance(1e6), {.given = Given::binary32}) == "ill-conditioned");

  // On the edge itself, where an ulp is twice as large.
  BOOST_TEST(verdict(square_density(), 4, at_distance(7.9)) == "ill-conditioned");
  BOOST_TEST(verdict(square_density(), 4, at_distance(8.1)) == "wrong");
  BOOST_TEST(verdict(square_density(), 4, -1e-12) == "wrong");
  BOOST_TEST(verdict(square_density(), 4 - ulp, 0) == "ill-conditioned");

  const auto passes = [&](bool strict) {
    return check_function(square_density(), {x}, [&](double) { return at_distance(99); }, {.strict = strict}).passed;
  };
  BOOST_TEST(passes(false));
  BOOST_TEST(!passes(true));
}

BOOST_AUTO_TEST_CASE(a_jump_excuses_its_two_sides_and_nothing_between) {
  const Quantity cdf = marchenko_pastur(2).cdf_quantity();  // an atom of 1/2
  BOOST_TEST(verdict(cdf, 0, 0.5) == "ok");
  BOOST_TEST(verdict(cdf, 0, 0) == "ill-conditioned");
  BOOST_TEST(verdict(cdf, 0, 0.25) == "wrong");
  const Quantity quantile = marchenko_pastur(2).quantile_quantity();
  BOOST_TEST(verdict(quantile, 0.5, 3 - 2 * std::numbers::sqrt2) == "ill-conditioned");
  BOOST_TEST(verdict(quantile, 0.5, 0.1) == "wrong");
  BOOST_TEST(verdict(quantile, 1, 6) == "wrong");  // a probability is not moved past 1
}

BOOST_AUTO_TEST_CASE(infinities) {
  BOOST_TEST(verdict(square_density(), 2, NAN) == "non-finite");
  BOOST_TEST(verdict(square_density(), 2, INFINITY) == "non-finite");
  BOOST_TEST(verdict(square_density(), 0, INFINITY) == "ok");
  BOOST_TEST(verdict(square_density(), 0, -INFINITY) == "wrong");
  BOOST_TEST(verdict(square_density(), 0, 1e4) == "wrong");
}

BOOST_AUTO_TEST_CASE(a_moved_point_keeps_the_scale_of_its_field) {
  // At gamma = 1/2, kappa = 1 and logdet = log 2 - 1/2, with slope 1. Its scale is 1, and 4 ulps are 4.4e-16.
  const Rational truth = (log(Ball(2, 200)) - Ball(0.5_q, 200)).lower();
  const auto judge = [&](const Rational& excess) {
    return check(marchenko_pastur(1).logdet_quantity(), {{{0.5_q}}, {{"logdet", {truth + 1e-10_q + excess}}}}).verdict;
  };
  BOOST_TEST((judge(4e-16_q) == Verdict::ill_conditioned));
  BOOST_TEST((judge(5e-16_q) == Verdict::wrong));
}

BOOST_AUTO_TEST_CASE(a_pole_excuses_only_large_values) {
  // Pure noise, without a ridge: the error is 1 / |1 - n/p| or so, which is 1.8e15 at 4 ulps from n = p = 100.
  const Quantity error = Ridge(Spectrum({1}, {100}), LinearLabels{{0}, 1}).error_quantity();
  const Claims claims{{{100}, {0}}, {ClaimedField::of("error", std::vector{HUGE_VAL, 1e16, 1e15, 50.0})}};
  const CheckResult result = check(error, claims);
  BOOST_TEST((result.worst(0).verdict == Verdict::ok && result.worst(1).verdict == Verdict::ill_conditioned));
  BOOST_TEST(result.count(Verdict::wrong) == 2U);
}

BOOST_AUTO_TEST_CASE(a_quantity_without_ranges_is_moved_to_its_neighbours) {
  // For the identity the optimal gamma is noise / (n theta^2), here 1 / n.
  const Quantity optimal = Ridge(Spectrum({1}, {100}), LinearLabels{{1}, 1}).optimal_quantity();
  const auto judge = [&](const Rational& claim) {
    return check(optimal, {{{3}}, {{"gamma", {claim}}}}, {{.rtol = 1e-20_q}}).verdict;
  };
  BOOST_TEST((judge("1/3"_q) == Verdict::ok));
  BOOST_TEST((judge(1 / (3 + 0x3p-51_q)) == Verdict::ill_conditioned));
  BOOST_TEST((judge(1 / (3 + 0x2.8p-51_q)) == Verdict::ill_conditioned));
  BOOST_TEST((judge(1 / (3 + 0x5p-51_q)) == Verdict::wrong));
}

BOOST_AUTO_TEST_CASE(too_few_bits_give_undecided_with_a_reason) {
  std::string reason;
  const CheckOptions options{.accuracy = Accuracy().with_max_bits(16),
                             .on_rows = [&](auto rows) { reason = rows[0].reason; }};
  const std::vector claims{density(1, 3)};
  const CheckResult result = check(square_density(), {{{3}}, {ClaimedField::of("density", claims)}}, options);
  BOOST_TEST((result.verdict == Verdict::undecided && !result.passed));
  BOOST_TEST(!reason.empty());
}

BOOST_AUTO_TEST_CASE(the_residual_is_that_of_the_claim) {
  std::vector<Ball> residuals;
  const auto keep = [&](std::span<const CheckedRow> rows) {
    for (const CheckedRow& row : rows) residuals.push_back(row.residual.value());
  };
  // The right root at z = 2, the wrong one, and no root.
  const Claims claims{{{2}}, {{"re", {0.5_q, 0.5_q, 0.6_q}}, {"im", {-0.5_q, 0.5_q, -0.5_q}}}};
  const CheckResult result = check(marchenko_pastur(1).stieltjes_quantity(), claims, {.on_rows = keep});
  BOOST_TEST((residuals.at(0).contains(0) && residuals.at(1).contains(0) && residuals.at(2).is_positive()));
  BOOST_TEST(result.count(Verdict::wrong) == 2U);
}

BOOST_AUTO_TEST_CASE(malformed_claims_are_refused) {
  BOOST_CHECK_THROW((void)check(square_density(), {{{1}}, {{"density", {}}}}), InputError);
  BOOST_CHECK_THROW((void)check(square_density(), {{{1}}, {{"rho", {1}}}}), InputError);
  BOOST_CHECK_THROW((void)check(square_density(), {{{1, 2}}, {{"density", {1, 2, 3}}}}), InputError);
  BOOST_CHECK_THROW((void)check(square_density(), {{{1}}, {{"density", {1}}}}, {{.rtol = -1}}), InputError);
  BOOST_CHECK_EXCEPTION((void)check(marchenko_pastur(1).logdet_quantity(), {{{1, -1}}, {{"logdet", {0, 0}}}}),
                        PointError, [](const PointError& error) { return error.row() == 1; });
}

// The closed forms, in ball arithmetic, at points that crowd the edges. The correctly rounded answer is ok, and the
// answer for a point up to 4 ulps away is never wrong.
BOOST_AUTO_TEST_CASE(the_correct_answer_is_never_wrong) {
  constexpr int bits = 400;
  Sampler draw;
  const auto moved = [&](double x) {
    return Rational::from_double(x) +
           Rational::from_double(std::nextafter(x, INFINITY) - x) * Rational(draw.integer(-39, 39), 10);
  };
  for (int trial = 0; trial < 150; ++trial) BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      const Rational chi = draw.positive(-3, 3);
      const Ball root = sqrt(Ball(chi, bits));
      const Ball left = (1 - root) * (1 - root);
      const Ball right = (1 + root) * (1 + root);
      const auto exact_density = [&](const Rational& at) {
        const Ball x(at, bits);
        const Ball square = (right - x) * (x - left);
        return square.is_positive() ? (sqrt(square) / (2 * Ball::pi(bits) * Ball(chi, bits) * x)).approximate() : 0.0;
      };
      const double x =
          (trial % 2 == 0 ? left : right).approximate() * (1 + draw.uniform(-1, 1) * draw.decades(-17, -0.1));
      const Quantity law = marchenko_pastur(chi).density_quantity();
      BOOST_TEST(verdict(law, x, exact_density(Rational::from_double(x)), {.rtol = 3e-16_q}) == "ok");
      BOOST_TEST(Tolerance().passes(
          check_function(law, {x}, [&](double) { return exact_density(moved(x)); }, {.rtol = 3e-16_q}).verdict));

      // For the identity in 100 dimensions, kappa^2 + (1 - gamma - 100/n) kappa - gamma = 0.
      const double n = 100 * (1 + draw.uniform(-1, 1) * draw.decades(-17, -0.1));
      const double gamma = trial % 3 == 0 ? 0 : draw.decades(-40, 2);
      const auto kappa = [&](const Rational& samples) {
        const Ball ridge = Ball::from_double(gamma, bits);
        const Ball half = (Ball(100 / samples, bits) + ridge - 1) / 2;
        return gamma == 0 ? std::max<Rational>(100 / samples - 1, 0).to_double()
                          : (half + sqrt(half * half + ridge)).approximate();
      };
      const std::vector claims{kappa(Rational::from_double(n)), kappa(moved(n))};
      const CheckResult result =
          check(Ridge(Spectrum({1}, {100})).kappa_quantity(),
                {{std::vector{n}, std::vector{gamma}}, {ClaimedField::of("kappa", claims)}}, {{.rtol = 3e-16_q}});
      BOOST_TEST((result.worst(0).verdict == Verdict::ok && result.passed));
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
