// The scalars and the quadrature under the solver, against balls at points and against closed forms.
#include "support/sampler.hpp"
#include "systems/arithmetic/real.hpp"
#include "systems/solver/instance.hpp"
#include "systems/support.hpp"

namespace {

using namespace rmtcert;
using namespace rmtcert::test;
using namespace rmtcert::detail::systems;

Function random_function(Sampler& draw) {
  static const std::vector<Rational> exponents = {2, 3, 5, -1, -2, Rational(1, 2), Rational(-1, 2), Rational(3, 2)};
  if (draw.integer(0, 2) == 0) return Function::of(Op::power, exponents[draw.integer(0, 7)]);
  return Function::of(static_cast<Op>(draw.integer(static_cast<int>(Op::exp), static_cast<int>(Op::sign))));
}

/// Builds one random expression of x in two scalars at once.
template <class T, class Constant>
std::pair<T, Ball> random_value(Sampler& draw, int depth, const std::pair<T, Ball>& x, const Constant& constant) {
  const int kind = depth == 0 ? draw.integer(0, 2) : draw.integer(3, 7);
  if (kind < 2) return x;
  if (kind == 2) {
    const Rational number(draw.integer(-12, 12), 4);
    return {constant(Interval::of(number)), Ball(number, oracle_bits)};
  }
  const auto a = random_value(draw, draw.integer(0, depth - 1), x, constant);
  if (kind > 5) {
    const Function function = random_function(draw);
    return {apply(function, a.first), apply(function, a.second)};
  }
  const auto b = random_value(draw, depth - 1, x, constant);
  if (kind == 3) return {a.first + b.first, a.second + b.second};
  if (kind == 4) return {a.first * b.first, multiply(a.second, b.second)};
  return {choose(a.first, b.first, x.first), choose(a.second, b.second, x.second)};
}

bool may_hold(const Interval& range, const Ball& value) {
  const Interval point = Interval::of(value);
  return point.upper >= range.lower && point.lower <= range.upper;
}

Value expected(const std::string& expression, int digits) {
  return solved("gaussian z, w; output value = " + expression, {}, digits).rows.at(0)[0];
}

}  // namespace

BOOST_AUTO_TEST_CASE(intervals_hold_the_values_at_their_points) {
  Sampler draw;
  int bounded = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const double lower = draw.integer(0, 5) == 0 ? 0 : draw.uniform(-3, 3);
    const double upper = lower + draw.decades(-17, 1);
    const std::pair x(Interval{lower, upper}, Ball::from_double(draw.integer(0, 1) == 0 ? lower : upper, oracle_bits));
    const auto [range, value] = random_value(draw, 4, x, [](const Interval& number) { return number; });
    BOOST_TEST_REQUIRE(may_hold(range, value), "trial " << trial);
    bounded += static_cast<int>(range.is_total && range.is_bounded());
  }
  BOOST_TEST(bounded > 3500);
}

BOOST_AUTO_TEST_CASE(functions_of_a_double_are_enclosed_narrowly) {
  Sampler draw;
  for (int trial = 0; trial < 40'000; ++trial) {
    const Function function = random_function(draw);
    const double size = trial % 4 == 0   ? draw.decades(-320, 3)
                        : trial % 4 == 1 ? draw.uniform(0, 40)
                                         : draw.uniform(0, 2);
    const double x = draw.integer(0, 1) == 0 ? size : -size;
    const Ball truth = apply(function, Ball::from_double(x, 2 * Ball::default_bits));
    if (!truth.is_finite()) continue;
    const Interval range = apply(function, Interval::point(x));
    BOOST_TEST_CONTEXT("operation " << static_cast<int>(function.op) << " at " << x) {
      BOOST_TEST_REQUIRE((is_less(truth, Ball::from_double(range.lower, oracle_bits)) != Truth::yes &&
                          is_less(Ball::from_double(range.upper, oracle_bits), truth) != Truth::yes));
      if (size > 1e-50 && size < 10) BOOST_TEST_REQUIRE(range.upper - range.lower <= 1e-12 * abs(range).upper);
    }
  }
}

BOOST_AUTO_TEST_CASE(an_expectation_over_a_wide_box_holds_its_values_at_the_ends) {
  const System system("gaussian z; unknown a in [0, 1]; E(exp(a + z)) = 0");
  Evaluation evaluation(system.instance());
  for (const double width : {2.0, 0.5, 0.1, 0.02}) {
    const Interval range = evaluation.run<Interval>(evaluation.equations.residuals, {{0, width}}, List::coarse_goal)[0];
    BOOST_TEST((range.lower <= std::exp(0.5) && range.upper >= std::exp(0.5 + width)));
    BOOST_TEST(range.upper - range.lower <= 2 * std::exp(0.5) * std::expm1(width));
  }
}

BOOST_AUTO_TEST_CASE(asymptotes_hold_the_values_beyond_their_start) {
  Sampler draw;
  int integrable = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const double start = draw.integer(1, 10);
    const Interval s = Interval::point(start * (draw.integer(0, 1) == 0 ? 1 : draw.decades(0, 2)));
    const double slope = draw.integer(-2, 2) / 2.0;
    const std::pair x(Asymptote::linear(draw.integer(0, 1) == 0 ? Interval{-1, 1} : Interval::point(slope), start),
                      Ball::from_double(slope * s.lower, oracle_bits));
    const auto [bounds, value] = random_value(draw, 4, x, Asymptote::constant);
    const auto at_s = [&](const Quadratic& q) { return q[0] + q[1] * s + q[2] * s * s; };
    BOOST_TEST_REQUIRE((may_hold(bounds.range, value) && may_hold(at_s(bounds.value), value) &&
                        may_hold(at_s(bounds.log_size), log(abs(value)))),
                       "trial " << trial);
    integrable += static_cast<int>(log_tail(bounds, start) < infinity);
  }
  BOOST_TEST(integrable > 2000);
}

BOOST_AUTO_TEST_CASE(expectations_over_one_gaussian_meet_closed_forms) {
  const Ball one(1, oracle_bits);
  BOOST_TEST(agrees(expected("E(z^8)", 100), Rational(105)));
  BOOST_TEST(agrees(expected("E(cos(10*z))", 30), exp(-50 * one)));
  BOOST_TEST(agrees(expected("E(relu(z - 12))", 30), normal_pdf(12 * one) - 12 * normal_cdf(-12 * one)));
  BOOST_TEST(agrees(expected("E(sqrt(abs(z)))", 20),
                    sqrt(sqrt(2 * one) / Ball::pi(oracle_bits)) * (one * 3 / 4).map(arb_gamma)));
  BOOST_TEST(agrees(expected("E(step(z^2 - 2))", 20), 2 * normal_cdf(-sqrt(2 * one))));
  // normcdf(z) is uniform on [0, 1].
  BOOST_TEST(agrees(expected("E(lognormcdf(z))", 30), Rational(-1)));
  BOOST_TEST(agrees(expected("E(log(normcdf(z))^2)", 30), Rational(2)));
  BOOST_TEST(agrees(expected("E(hazard(z)*normcdf(-z))", 30), 1 / sqrt(4 * Ball::pi(oracle_bits))));
}

BOOST_AUTO_TEST_CASE(expectations_over_two_gaussians_meet_closed_forms) {
  BOOST_TEST(agrees(expected("E(max(z, w))", 12), 1 / sqrt(Ball::pi(oracle_bits))));
  BOOST_TEST(agrees(expected("E(sign(z)*sign(z + w))", 12), Rational(1, 2)));
  BOOST_TEST(agrees(expected("E(log(E(exp(z*w/3), w)))", 12), Rational(1, 18)));
  BOOST_TEST(agrees(expected("E(E(step(z - w), w)^2)", 12), Rational(1, 3)));
}

BOOST_AUTO_TEST_CASE(complex_functions_take_their_principal_values) {
  const ComplexBall z(Ball(-2, oracle_bits), Ball(Rational(-1, 3), oracle_bits));
  const std::vector<std::pair<std::string, ComplexBall>> cases = {
      {"sqrt(z)", sqrt(z)},       {"log(z)", log(z)},         {"exp(z)", z.map(acb_exp)},
      {"sin(z)", z.map(acb_sin)}, {"cos(z)", z.map(acb_cos)}, {"tanh(z)", z.map(acb_tanh)},
      {"z^-3", 1 / (z * z * z)},  {"z^1.5", z * sqrt(z)},     {"conj(z)*abs(z)", conj(z) * abs(z)}};
  for (const auto& [text, truth] : cases) BOOST_TEST_CONTEXT(text) {
      const Solutions found = solved("let z = -2 - i/3; output f = " + text);
      BOOST_TEST(agrees(found.rows.at(0)[0], truth.real()));
      BOOST_TEST(agrees(found.rows.at(0)[1], truth.imag()));
    }
}

BOOST_AUTO_TEST_CASE(sums_run_over_the_lists_that_they_mention_or_name) {
  const Solutions found =
      solved("list a = [1, 2, 3], b = [10, 20]; output p = sum(a*mean(a)), q = sum(sum(a*b, b)^2), n = sum(1, b)");
  BOOST_TEST(agrees(found.rows.at(0)[0], Rational(12)));
  BOOST_TEST(agrees(found.rows.at(0)[1], Rational(14 * 900)));
  BOOST_TEST(agrees(found.rows.at(0)[2], Rational(2)));
}
