// Rows at the places where a quantity is not smooth: cusps, edges, atoms and jumps.
#include <boost/test/unit_test.hpp>

#include "check/tables.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/laws/covariance.hpp"

namespace rmtcert::test {
namespace {

std::string row_verdict(const Quantity& quantity, double x, const std::vector<double>& row,
                        const Tolerance& tolerance = {}, const ModelParameters& model = {}) {
  Claims claims{{std::vector{x}}};
  for (std::size_t i = 0; i < row.size(); ++i)
    claims.fields.push_back(ClaimedField::of(quantity.fields()[i], {&row[i], 1}));
  return std::string(to_string(check(quantity, claims, {.tolerance = tolerance, .parameters = model}).verdict));
}

/// With moves of 100 ulps of every input.
std::string verdict_of_moving(const ModelParameters& model, double x, const std::vector<double>& row,
                              const Rational& rtol) {
  return row_verdict(model.make(model.values), x, row, {.rtol = rtol, .moved_ulps = 100, .move = Move::all}, model);
}

/// |x - place|, with nothing declared about the place.
Quantity distance_to(const Real& place) {
  const auto at = [place](const detail::Point& point) {
    return detail::Problem{[difference = point[0] - place](int bits) {
      return std::vector{detail::Enclosure::of(abs(difference.enclose(bits)))};
    }};
  };
  return Quantity({.name = "distance", .coordinates = {"x"}, .fields = {"distance"}, .at = at});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(conditioning)

BOOST_AUTO_TEST_CASE(a_cusp_explains_zero) {
  const Quantity cusp = Quartic({"8/25"_q, "8/25"_q}, 0.2_q, 0.16_q).density_quantity();  // at x = 1/10
  BOOST_TEST(row_verdict(cusp, 0.1, {0}) == "ill-conditioned");
  BOOST_TEST(row_verdict(cusp, 0.1, {1e-12}) == "ill-conditioned");
  BOOST_TEST(row_verdict(cusp, 0.1, {1e-3}) == "wrong");
  BOOST_TEST(row_verdict(cusp, 0.1 + 1e-15, {0}) == "wrong");
}

BOOST_AUTO_TEST_CASE(a_box_that_is_not_excluded_is_never_dropped) {
  const Quantity distance = distance_to(Real::computed([](int bits) { return Ball::pi(bits); }));
  BOOST_TEST(row_verdict(distance, std::numbers::pi, {0}) == "undecided");  // pi explains it, and is never hit
  BOOST_TEST(row_verdict(distance, std::numbers::pi, {1e-40}) == "ill-conditioned");
}

BOOST_AUTO_TEST_CASE(a_jump_that_is_not_declared_explains_nothing_between_its_sides) {
  const auto at = [](const detail::Point& point) {
    return detail::Problem{[x = point[0]](int bits) {
      const Ball side = x.enclose(bits) - 1;
      return std::vector{detail::Enclosure::of(side.is_negative()   ? Ball(0)
                                               : side.is_positive() ? Ball(1)
                                                                    : hull(0, 1))};
    }};
  };
  const Quantity step({.name = "step", .coordinates = {"x"}, .fields = {"step"}, .at = at});
  BOOST_TEST(row_verdict(step, std::nextafter(1.0, 2), {0.5}) == "undecided");
}

BOOST_AUTO_TEST_CASE(a_quantile_is_continuous_where_an_atom_meets_a_hard_edge) {
  const Quantity quantile = Dyson({1, 0.5_q}, 1, 1).quantile_quantity();
  for (const double claim : {1.5e-31, 1e-60}) {
    BOOST_TEST(row_verdict(quantile, std::nextafter(0.5, 1), {claim}) == "ill-conditioned");
  }
  BOOST_TEST(row_verdict(quantile, std::nextafter(0.5, 1), {1e-20}) == "wrong");
}

BOOST_AUTO_TEST_CASE(one_move_must_explain_every_field) {
  // At the edge 9/4, G = 4/3 - c sqrt(x - 9/4): its real part moves outside the support, its imaginary part inside.
  const Quantity g = marchenko_pastur(0.25_q).stieltjes_quantity();
  const double ulp = std::ldexp(1.0, -51);
  const auto inside = transform(0.25, 2.25 - 2 * ulp);
  const auto outside = transform(0.25, 2.25 + 2 * ulp);
  BOOST_TEST(row_verdict(g, 2.25, {inside.real(), inside.imag()}) == "ill-conditioned");
  BOOST_TEST(row_verdict(g, 2.25, {outside.real(), outside.imag()}) == "ill-conditioned");
  BOOST_TEST(row_verdict(g, 2.25, {outside.real(), inside.imag()}) == "wrong");
  BOOST_TEST(row_verdict(g, 2.25, {1.3333333, -4e-8}) == "wrong");
}

BOOST_AUTO_TEST_CASE(the_rule_says_how_far_a_point_moves) {
  const Quantity law = marchenko_pastur(1).density_quantity();
  const double claim = density(1, 4 - std::ldexp(50.0, -50));
  BOOST_TEST(row_verdict(law, 4, {claim}) == "wrong");
  BOOST_TEST(row_verdict(law, 4, {claim}, {.moved_ulps = 51}) == "ill-conditioned");
  BOOST_TEST(row_verdict(law, 4, {1e-12}, {.moved_ulps = 0}) == "wrong");
}

BOOST_AUTO_TEST_CASE(parameters_move_only_under_move_all) {
  // The edge of the law of ratio c is (1 + sqrt c)^2, which moves by 2 dc at c = 1. An ulp of c is a quarter of x's.
  const ModelParameters ratio{{Array{1}}, [](auto c) { return marchenko_pastur(c[0][0]).density_quantity(); }};
  const auto verdict_at = [&](double ulps_inside, Move move) {
    const std::vector claim{density(1, 4 - std::ldexp(ulps_inside, -50))};
    const CheckOptions options{.tolerance = {.moved_ulps = 100, .move = move}, .parameters = ratio};
    return check(ratio.make(ratio.values), {{{4}}, {ClaimedField::of("density", claim)}}, options).verdict;
  };
  BOOST_TEST((verdict_at(140, Move::point) == Verdict::wrong));
  BOOST_TEST((verdict_at(140, Move::all) == Verdict::ill_conditioned));
  BOOST_TEST((verdict_at(160, Move::all) == Verdict::wrong));
}

BOOST_AUTO_TEST_CASE(parameters_that_bound_each_other_move_together) {
  // The mean is eta, which cannot fall unless zeta does.
  const ModelParameters both{{Array{1}, Array{1}}, [](auto v) {
                               return Quartic({1, 1}, v[0][0], v[1][0]).moments_quantity();
                             }};
  BOOST_TEST(verdict_of_moving(both, 1, {1 - 0x1p-52 * 50}, 1e-16_q) == "ill-conditioned");
  BOOST_TEST(verdict_of_moving(both, 1, {1 - 0x1p-52 * 110}, 1e-16_q) == "wrong");
}

BOOST_AUTO_TEST_CASE(inputs_that_reach_the_support_only_together) {
  // In ulps of x, the edge moves by 50 with the ratio and by 100 with the variance, and x by 100.
  const ModelParameters law{{Array{1}, Array{1}}, [](auto v) {
                              return Quartic({v[0][0], 1}, v[1][0], 0).density_quantity();
                            }};
  const std::vector claim{density(1, 4 - 0x1p-50 * 10)};
  BOOST_TEST(verdict_of_moving(law, 4 + 0x1p-50 * 230, claim, 1e-10_q) == "ill-conditioned");
  BOOST_TEST(verdict_of_moving(law, 4 + 0x1p-50 * 245, claim, 1e-10_q) == "wrong");
}

BOOST_AUTO_TEST_CASE(a_density_may_rise_only_where_the_ratio_is_one) {
  // The lower edge (1 - sqrt c)^2 is below x only for c within about an ulp of 1, which is a move of 7 ulps.
  const ModelParameters ratio{{Array{1 + 7 * ldexp(1_q, -52)}},
                              [](auto c) { return marchenko_pastur(c[0][0]).density_quantity(); }};
  const double x = 1e-32;
  const double peak = 1 / (std::numbers::pi * std::sqrt(x));
  BOOST_TEST(verdict_of_moving(ratio, x, {peak}, 1e-10_q) == "ill-conditioned");
  BOOST_TEST(verdict_of_moving(ratio, x, {peak / 2}, 1e-10_q) == "ill-conditioned");
}

BOOST_AUTO_TEST_CASE(one_move_of_several_inputs_meets_several_claims) {
  const auto sum_and_difference = [](std::span<const Array> a) {
    const auto at = [a = Real(a[0][0])](const detail::Point& x) {
      return detail::Problem{[=](int bits) {
        return std::vector{detail::Enclosure::of(x[0] + a - 2, bits), detail::Enclosure::of(x[0] - a, bits)};
      }};
    };
    return Quantity({.name = "both", .coordinates = {"x"}, .fields = {"sum", "difference"}, .at = at});
  };
  const auto verdict_after = [&](double x, double a) {
    return verdict_of_moving({{Array{1}}, sum_and_difference}, 1, {0x1p-52 * (x + a), 0x1p-52 * (x - a)}, 1e-10_q);
  };
  BOOST_TEST(verdict_after(30.5, -71) == "ill-conditioned");
  BOOST_TEST(verdict_after(30.5, -120) != "ill-conditioned");
}

BOOST_AUTO_TEST_CASE(noise_does_not_crowd_out_the_largest_errors) {
  const auto noisy = [](double x) { return x > 4 ? 3e-17 : density(1, x) * (x < 0.7 ? 1.001 : 1); };
  const CheckResult result = check_function(marchenko_pastur(1).density_quantity(), grid(0.5, 20, 40), noisy);
  const std::vector<std::size_t> worst = result.worst_rows(10);
  BOOST_TEST(std::count(worst.begin(), worst.end(), 0) == 1);
  BOOST_TEST(result.diagnoses.back().kind == "rounding-noise");
  BOOST_TEST(result.diagnoses.back().value == 1e-16);
}

BOOST_AUTO_TEST_CASE(a_support_may_leave_out_its_atom) {
  const Quantity edges = Covariance(Spectrum({1}, {4}), 1).edges_quantity();  // an atom of 3/4, and [1, 9]
  BOOST_TEST(check(edges, {{}, {{"left", {1}}, {"right", {9}}, {"mass", {0.25_q}}}}).passed);
  const CheckResult scaled_up = check(edges, {{}, {{"left", {1}}, {"right", {9}}, {"mass", {1}}}});
  BOOST_TEST((!scaled_up.passed && scaled_up.diagnoses.at(0).kind == "missing-atom"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
