// Systems that are built around known solutions, of which the search must find exactly those in the box.
#include "systems/planted_check.hpp"
#include "systems/support.hpp"

using namespace rmtcert;
using namespace rmtcert::test;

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
