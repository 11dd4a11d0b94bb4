// Systems that are built around known solutions, of which the search must find exactly those in the box.
#include <algorithm>
#include <set>

#include "support/sampler.hpp"
#include "systems/support.hpp"

namespace {

using namespace rmtcert;
using namespace rmtcert::test;

std::string bracketed(const Rational& x) { return "(" + x.to_string() + ")"; }

/// Within [-4, 4] or just outside: on the boundary, on the search's first cut, at simple points, and in close pairs.
std::set<Rational> plant(Sampler& draw, int most, int closest_digits) {
  const std::vector<Rational> awkward = {-4, 4, 0, Rational(-5, 32), 1, 4 + pow(Rational(10), -25)};
  std::set<Rational> roots;
  for (int count = draw.integer(0, most); count > 0; --count) {
    const Rational root =
        draw.integer(0, 1) == 0 ? awkward[draw.integer(0, 5)] : Rational(draw.integer(-5000, 5000), 1001);
    roots.insert(root);
    if (draw.integer(0, 3) == 0) roots.insert(root + pow(Rational(10), -draw.integer(2, closest_digits)));
  }
  return roots;
}

/// Zero exactly where `variable` is one of the roots.
std::string vanishing_at(const std::set<Rational>& roots, const std::string& variable, Sampler& draw) {
  static const std::vector<std::string> odd_functions = {"", "", "tanh", "atan", "sinh", "erf"};
  std::string text = "(2 + sin(" + variable + ") + abs(" + variable + " - 1/7))";
  for (const Rational& root : roots)
    text += "*" + odd_functions[draw.integer(0, 5)] + "(" + variable + " - " + bracketed(root) + ")";
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(planted_roots_of_one_equation_are_found_and_no_others) {
  Sampler draw;
  for (int trial = 0; trial < 60; ++trial) {
    const std::set<Rational> roots = plant(draw, 3, 30);
    std::vector<Rational> inside;
    std::ranges::copy_if(roots, std::back_inserter(inside), [](const Rational& x) { return abs(x) <= 4; });
    check_roots("unknown x in [-4, 4]; " + vanishing_at(roots, "x", draw) + " = 0", inside, 40);
  }
}

BOOST_AUTO_TEST_CASE(planted_roots_of_two_coupled_equations_are_found_and_no_others) {
  Sampler draw;
  for (int trial = 0; trial < 20; ++trial) {
    const std::set<Rational> roots = plant(draw, 2, 20);
    const std::set<Rational> offsets = plant(draw, 2, 3);
    const std::string text = "unknown x, y in [-4, 4]; " + vanishing_at(roots, "x", draw) + " = 0; " +
                             vanishing_at(offsets, "y - x/3", draw) + " = 0";
    std::vector<std::pair<Rational, Rational>> expected;
    for (const Rational& x : roots) {
      for (const Rational& offset : offsets) {
        if (abs(x) <= 4 && abs(offset + x / 3) <= 4) expected.emplace_back(x, offset + x / 3);
      }
    }
    BOOST_TEST_CONTEXT(text) {
      const Solutions found = solved(text, {}, 40);
      BOOST_TEST_REQUIRE((found.is_complete && found.rows.size() == expected.size()));
      for (std::size_t k = 0; k < expected.size(); ++k) {
        BOOST_TEST(agrees(found.rows[k][0], expected[k].first));
        BOOST_TEST(agrees(found.rows[k][1], expected[k].second));
      }
    }
  }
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
