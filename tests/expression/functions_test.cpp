// The functions over each scalar, and their derivatives.
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "expression/estimator.hpp"
#include "expression/evaluator.hpp"
#include "expression/formula.hpp"
#include "support/sampler.hpp"

namespace {

using namespace rmtcert;
using namespace rmtcert::detail::expression;

/// Each function, and its definition in terms of older ones.
const std::vector<std::pair<const char*, const char*>> definitions = {
    {"cosh", "(exp(x)+exp(-x))/2"},
    {"sinh", "(exp(x)-exp(-x))/2"},
    {"sin(atan(x))", "x/sqrt(1+x^2)"},
    {"asinh", "log(x+sqrt(1+x^2))"},
    {"erfc", "1-erf(x)"},
    {"normpdf", "exp(-x^2/2)/sqrt(2*pi)"},
    {"normcdf", "(1+erf(x/sqrt(2)))/2"},
    {"lognormcdf", "log((1+erf(x/sqrt(2)))/2)"},
    {"hazard", "exp(-x^2/2)*sqrt(2/pi)/(1-erf(x/sqrt(2)))"}};

}  // namespace

BOOST_AUTO_TEST_CASE(functions_and_derivatives_match_their_definitions) {
  for (const auto& [text, definition] : definitions) {
    Expression nodes;
    const NodeId f = parse(text, nodes);
    const NodeId g = parse(definition, nodes);
    const NodeId slope_gap = nodes.subtract(nodes.derivative(f), nodes.derivative(g));
    Evaluator<Ball> evaluate(nodes, 2000);
    for (const double point : {-20.0, -3.0, -0.25, 0.5, 4.5, 6.0, 20.0}) BOOST_TEST_CONTEXT(text << " at " << point) {
        const Ball x = Ball::from_double(point, 2000);
        BOOST_TEST((evaluate(f, x).overlaps(evaluate(g, x)) && evaluate(f, x).accurate_bits() > 1900));
        BOOST_TEST(evaluate(slope_gap, x).contains(0));
        BOOST_TEST(Estimator(nodes, f, 64)(point) == evaluate(g, x).approximate(), boost::test_tools::tolerance(1e-12));
      }
  }
}

BOOST_AUTO_TEST_CASE(wide_balls_hold_the_values_at_their_points) {
  test::Sampler draw;
  for (const auto& [text, definition] : definitions) {
    Expression nodes;
    const NodeId f = parse(text, nodes);
    const NodeId g = parse(definition, nodes);
    Evaluator<ComplexBall> rough(nodes, 64);
    Evaluator<ComplexBall> fine(nodes, 600);
    int finite = 0;
    for (int trial = 0; trial < 100; ++trial) {
      const Rational centre(draw.integer(-120, 120), 10);
      const Rational radius(draw.integer(1, 100), 500);
      const ComplexBall range = rough(f, ComplexBall(Ball(centre, 64)).widened(Ball(radius, 64)));
      const auto offset = [&] { return radius * Rational(draw.integer(-2, 2), 2); };
      const ComplexBall value = fine(g, ComplexBall(Ball(centre + offset(), 600), Ball(offset(), 600)));
      finite += static_cast<int>(range.is_finite());
      BOOST_TEST_REQUIRE((!range.is_finite() || range.overlaps(value)), text << " near " << centre);
    }
    BOOST_TEST(finite > 90, text);
  }
}

BOOST_AUTO_TEST_CASE(nodes_give_the_gradient_in_several_variables) {
  Expression nodes;
  const NodeId root = translate(parse_formula("(a*b - 3)/(a + b*b)"), nodes,
                                [&](const Syntax& name) { return nodes.variable(name.name == "a" ? 0 : 1); });
  const std::vector<Rational> by_hand{Rational(30, 121), Rational(4, 121)};  // at a = 2, b = 3
  for (const int i : {0, 1}) {
    const NodeId slope = nodes.derivative(root, i);
    BOOST_TEST(Evaluator<Ball>(nodes, 64)(slope, std::vector<Ball>{2, 3}).contains(by_hand[i]));
  }
}
