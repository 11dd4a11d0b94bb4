// Systems that are built around known solutions, of which the search must find exactly those in the box.
#include "systems/planted_check.hpp"
#include "systems/support.hpp"

using namespace rmtcert;
using namespace rmtcert::test;

namespace {

void check_one_root(const std::string& text, const std::vector<Rational>& root, long max_boxes = 500) {
  BOOST_TEST(departure(System(text).solve({}, {.max_boxes = max_boxes}), {{root}}, false) == "", text);
}

}  // namespace

BOOST_AUTO_TEST_CASE(planted_roots_are_found_and_no_others) {
  Sampler draw;
  for (int trial = 0; trial < 200; ++trial) BOOST_TEST(find_fault(Planter(draw).plant(), draw) == "");
}

BOOST_AUTO_TEST_CASE(a_root_on_a_kink_gets_every_digit) {
  const Solutions found = solved("unknown x in [0, 3]; max(x^2 - 2, 20*(x^2 - 2)) = 0", {}, 100);
  BOOST_TEST(agrees(found.rows.at(0)[0], sqrt(Ball(2, oracle_bits))));
  // Each of these has two kinks at one place, and one of them is flat on each side.
  check_roots("unknown x in [-1, 3]; leaky_relu(3*x - 1) = 0", {Rational(1, 3)});
  check_roots("unknown x in [-1, 3]; relu(x) - relu(-x)/10 = 0", {0});
}

BOOST_AUTO_TEST_CASE(a_root_at_zero_is_found_in_any_unit) {
  check_roots("unknown x in [-1e-40, 1e-40]; sinh(1e40*x)*(1e40*x - 1/2) = 0", {0, "0.5e-40"_q});
}

BOOST_AUTO_TEST_CASE(a_complex_pole_leaves_no_undecided_row) {
  const Solutions found = solved("complex unknown g in [-3 - 3i, 3 + 3i]; g = -1/(1.5i + g)");
  BOOST_TEST_REQUIRE((found.is_complete && found.rows.size() == 2));
  BOOST_TEST(agrees(found.rows[0][1], Rational(-2)));
  BOOST_TEST(agrees(found.rows[1][1], Rational(1, 2)));
}

BOOST_AUTO_TEST_CASE(a_generous_box_costs_few_pieces) {
  std::string text = "unknown x0, x1, x2, x3, x4, x5, x6, x7 in [-1000, 1000]";
  for (int k = 0; k < 8; ++k) text += fmt::format("; x{} = 1 + tanh(x{} - x{})/3", k, (k + 1) % 8, (k + 3) % 8);
  const Solutions found = System(text).solve({}, {.max_boxes = 100});
  BOOST_TEST((found.is_complete && found.rows.size() == 1));
  BOOST_TEST(agrees(found.rows.at(0)[7], Rational(1)));
}

BOOST_AUTO_TEST_CASE(large_units_cost_few_pieces) {
  check_one_root(
      "unknown x, y, z in [-4e30, 4e30]; let a = x/1e30, b = y/1e30, c = z/1e30; "
      "tanh(a - 1) = 0; sinh(b - a - 1) = 0; (c + a - b - 2)/(c + 1) = 0",
      {1e30_q, 2e30_q, 3e30_q});
  check_one_root("unknown x in [-4, 4]; unknown y in [-4e30, 4e30]; x^3 + x = 0; erf(y/1e30 - x) = 0", {0, 0});
}

BOOST_AUTO_TEST_CASE(a_side_that_hardly_matters_does_not_hold_the_others_back) {
  // F vanishes at 0, so both sides are cut into decades. For the low ones of y, x must shrink by far more than y.
  check_one_root("unknown x in [-4e3, 4e3]; unknown y in [-4e30, 4e30]; tanh(x) = 0; erf(y/1e30 - x^3) = tanh(x)/1e9",
                 {0, 0}, 2000);
}

BOOST_AUTO_TEST_CASE(an_equation_without_slopes_does_not_disable_the_others) {
  // The second equation says little until x is known to 1e-4, and the third jumps.
  check_one_root(
      "unknown x, y, z in [-4, 4]; let g = 1e4*sinh(x - 1); g = 0; atan(y - 2)/8 = tanh(g); "
      "(2 + sign(z - y))*atan(z - 3)/8 = tanh(atan(y - 2))",
      {1, 2, 3});
}

BOOST_AUTO_TEST_CASE(iteration_takes_over_where_newton_cannot_start) {
  const Solutions found = solved("unknown x near 0; x = sin(x) + pi/2 - 1");
  BOOST_TEST(agrees(found.rows.at(0)[0], ldexp(Ball::pi(oracle_bits), -1)));
}

BOOST_AUTO_TEST_CASE(a_sweep_follows_its_solution_across_a_kink) {
  // Far from its root the left side is flat, so only continuation can get there.
  const System system("unknown x near -1; erf(max(x, 20*x) - s) = 0", {{"s", {-1}}});
  const Solutions first = system.solve();
  BOOST_TEST(agrees(system.with({{"s", {40}}}).solve({}, {.neighbour = &first}).rows.at(0)[0], Rational(2)));
}

BOOST_AUTO_TEST_CASE(a_sweep_follows_its_solution_down_a_narrow_valley) {
  // A start that is 1e-4 off in x throws y among other solutions, so each step must be predicted.
  const System system("unknown x, y near 0; x + x^3/1000 = s; sin(y - x) = tanh(1e4*(x + x^3/1000 - s))", {{"s", {0}}});
  const Solutions first = system.solve();
  const Solutions found = system.with({{"s", {5.125_q}}}).solve({}, {.neighbour = &first});
  BOOST_TEST(agrees(found.rows.at(0)[1], Rational(5)));
}

BOOST_AUTO_TEST_CASE(a_pair_that_cancellation_hides_is_told_from_no_root) {
  check_roots("unknown x in [-3, 3]; x^2 - 2*x + 1 = 1e-60", {1 - "1e-30"_q, 1 + "1e-30"_q}, 40);
  check_roots("unknown x in [-3, 3]; x^2 - 2*x + 1 = -1e-60", {});
}

BOOST_AUTO_TEST_CASE(sides_may_span_any_range) {
  check_roots("unknown x in [1e-400, 1e400]; log(x) = log(1e-350)", {"1e-350"_q});
  check_roots("unknown x in [-1e300, 1e300]; exp(x) = exp(3)", {3});
}

BOOST_AUTO_TEST_CASE(a_complex_box_holds_the_roots_of_unity) {
  const Solutions found = solved("complex unknown z in [-2 - 2i, 2 + 2i]; z^3 = 1");
  BOOST_TEST_REQUIRE((found.is_complete && found.rows.size() == 3));
  BOOST_TEST(agrees(found.rows[0][1], -sqrt(Ball(3, oracle_bits)) / 2));
  BOOST_TEST(agrees(found.rows[1][0], Rational(-1, 2)));
  BOOST_TEST(agrees(found.rows[2][0], Rational(1)));
}

BOOST_AUTO_TEST_CASE(requirements_keep_only_what_is_proved_to_meet_them) {
  check_roots("unknown x in [-2, 2]; x^3 = x; require x > 0", {1});
  check_roots("unknown x in [-2, 2]; x^3 = x; require 0 <= x < 1", {0});
  check_undecided("unknown x in [-2, 2]; x = 1/2; require sin(x)^2 + cos(x)^2 < 1", Rational(1, 2));
  BOOST_TEST(solved("unknown x near 1; x^2 = 2; require x < 0").rows.empty());
}

BOOST_AUTO_TEST_CASE(a_search_that_is_stopped_loses_no_root) {
  const Solutions found = System("unknown x in [1/2, 40]; sin(pi*x) = 0").solve({}, {.max_boxes = 60});
  BOOST_TEST(!found.is_complete);
  for (int root = 1; root <= 40; ++root) {
    BOOST_TEST(std::ranges::any_of(found.rows, [&](const auto& row) { return row[0].enclosure().contains(root); }));
  }
}
