// The ways in which a solver like this one could prove something false. Each case fails without its guard.
#include "rmtcert/check/check.hpp"
#include "systems/support.hpp"

namespace {

using namespace rmtcert;
using namespace rmtcert::test;

void check_refusal(const std::string& text, const std::string& message, const System::Values& values = {}) {
  std::string said = "nothing";
  try {
    (void)solved(text, values);
  } catch (const InputError& error) {
    said = error.what();
  }
  BOOST_TEST(said.find(message) != std::string::npos, text << ": it said " << said);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_kink_has_the_slopes_of_both_sides) {
  // With the slope of one side alone, the function would pass for one-to-one.
  check_roots("unknown x in [-1, 3]; abs(x) = 1e-9", {"-1e-9"_q, "1e-9"_q});
  check_roots("unknown x in [-1, 3]; max(x, 2*x) = 0", {0});
}

BOOST_AUTO_TEST_CASE(a_jump_has_no_slope) {
  // Away from the jump the derivative is 1, which would prove that there is at most one root.
  const Solutions found = solved("unknown x in [-2, 3]; x - sign(x) = 1/2");
  BOOST_TEST_REQUIRE(found.rows.size() == 3);
  BOOST_TEST(agrees(found.rows[0][0], Rational(-1, 2)));
  BOOST_TEST((found.rows[1][0].status() == Status::undecided));
  BOOST_TEST(agrees(found.rows[2][0], Rational(3, 2)));
}

BOOST_AUTO_TEST_CASE(a_jump_that_moves_inside_an_expectation_is_refused) {
  check_refusal("gaussian z\nunknown m in [-1, 1]\nm = E(sign(2*m + z))", "line 3, column 5: this E has a jump");
  const Solutions found = solved("gaussian z; unknown m near 1; m = 2 + E(sign(z - 1)); output p = E(sign(m - z))");
  const Ball m = 3 - 2 * normal_cdf(Ball(1, oracle_bits));
  BOOST_TEST(agrees(found.rows.at(0)[0], m));
  BOOST_TEST(agrees(found.rows.at(0)[1], 2 * normal_cdf(m) - 1));
}

BOOST_AUTO_TEST_CASE(tails_are_bounded_on_the_whole_box) {
  // The mass lies near z = a, far beyond where a tail that was fitted to small a would cut the integral off.
  check_roots("gaussian z; unknown a in [0, 21]; log(E(exp(a*z))) = 200", {20});
  // The expectation is 1 / sqrt(1 - 2q), and diverges from q = 1/2 on.
  const Solutions found = System("gaussian z; unknown q in [0, 1]; E(exp(q*z^2)) = 5/4").solve({}, {.max_boxes = 40});
  BOOST_TEST(agrees(found.rows.at(0)[0], Rational(9, 50)));
  BOOST_TEST((found.rows.back()[0].status() == Status::undecided &&
              found.rows.back()[0].enclosure().contains(Rational(3, 4))));
  // All of this one lies in a tail.
  const Value far = System("gaussian z; output p = E(step(z - 200))").solve().rows.at(0)[0];
  BOOST_TEST(far.enclosure().overlaps(normal_cdf(Ball(-200, oracle_bits))));
  check_refusal("gaussian z; unknown q near 1; q = E(exp(z^2/2))*q^2",
                "line 1, column 35: this E could not be proved finite");
  check_refusal("gaussian z; output far = E(exp(1e-9*z^3))", "no provable tail");
  check_refusal("gaussian z; output far = E(sqrt(z + 50))", "could not be proved finite");
}

BOOST_AUTO_TEST_CASE(a_kink_that_moves_with_the_unknown_is_followed) {
  const Solutions found = solved("gaussian z; unknown a in [-3, 3]; E(relu(z - a)) = 1/10", {}, 40);
  BOOST_TEST_REQUIRE((found.is_complete && found.rows.size() == 1 && found.rows[0][0].is_certified()));
  const Ball a = found.rows[0][0].enclosure().at_bits(oracle_bits);
  BOOST_TEST((normal_pdf(a) - a * normal_cdf(-a)).contains(Rational(1, 10)));
}

BOOST_AUTO_TEST_CASE(a_pole_is_neither_a_root_nor_a_reason_to_miss_one) {
  check_roots("unknown x in [-1, 2]; 1/x = 0", {});
  check_roots("unknown x in [-1, 2]; 1/(x - 1/3) + 1/(x - 1) = 0", {Rational(2, 3)});
  // Entries that the search groups together have a root between their poles.
  std::vector<Rational> two_poles(5000, 1);
  std::fill_n(two_poles.begin(), 2500, "1.001"_q);
  const Solutions between = solved("list a; unknown x in [0, 2]; sum(1/(x - a)) = 0", {{"a", two_poles}});
  BOOST_TEST(std::ranges::any_of(between.rows, [](const auto& row) { return bool(agrees(row[0], "1.0005"_q)); }));
  // A bounded function, or a factor of zero, must not hide the pole.
  check_undecided("unknown x in [-1, 2]; x + 0*tanh(1/x) = 0", 0);
}

BOOST_AUTO_TEST_CASE(the_edge_of_the_domain_is_never_certified_and_hides_no_root) {
  check_roots("unknown x in [-3, 1]; sqrt(x) = 1/100", {"1e-4"_q});
  check_undecided("unknown x in [-1, 1]; sqrt(x) + x = 0", 0);
  // The derivative of log is finite where log is not defined.
  check_roots("unknown x in [-3, 1]; 0*log(x) + x = -1", {});
  BOOST_TEST((solved("unknown x near -1; 0*log(x) + x = -1").rows.at(0)[0].status() == Status::undecided));
  // As exp(p log x), the power would not be defined at the first root.
  BOOST_TEST(solved("unknown x in [-3, 3]; x^p = 4", {{"p", {2}}}).rows.size() == 2);
}

BOOST_AUTO_TEST_CASE(what_the_compiler_writes_neither_drops_a_root_nor_adds_one) {
  const auto may_hold = [](const std::string& text, const Rational& root) {
    const Solutions found = System(text).solve({}, {.max_boxes = 500});
    return std::ranges::any_of(found.rows, [&](const auto& row) { return row[0].enclosure().contains(root); });
  };
  BOOST_TEST(may_hold("list c = [-4, 1], k = [0, 2]; unknown x in [-3, 3]; sum(c*x^k) = 0", -2));
  // As exp(k log x) the power would be positive, and on the cut the half angle 0 / 0 would pass for 0.
  BOOST_TEST(may_hold("list k = [3]; unknown x in [-3, 3]; sum(x^k) = -8", -2));
  BOOST_TEST(may_hold("unknown x in [-4, -1]; im(sqrt(x + 0i)) = 1.5", "-2.25"_q));
  BOOST_TEST(may_hold("unknown x in [-4, -1]; im(log(x + 0i)) = -pi*x/2", -2));
  check_roots("unknown x in [0, 3]; x^x = 4", {2});
  check_roots("unknown x in [-3, 3]; sqrt(relu(x)) + x = -1", {-1});
  BOOST_TEST(may_hold("complex unknown b in [-1 - i, 1 + i]; sqrt(b) + b^1.5 = 0", 0));
  BOOST_TEST(solved("unknown x in [-3, 3]; pow(x, p) = 4", {{"p", {2}}}).rows.size() == 2);
  check_undecided("unknown x in [-3, 3]; im(1/x + i*x) = 0", 0);
  check_roots("unknown x in [-3, 3]; re(x + i*log(x)) = -1", {});
  check_refusal("list p = [0, 1]; unknown x in [0, 3]; x = -sum(p*log(p))", "depends on no unknown has no value");
  check_refusal("output a = 1/2i", "ambiguous");
}

BOOST_AUTO_TEST_CASE(named_functions_work_in_a_long_system) {
  std::string text = "unknown x in [0.5, 2]; sqrt(x) - 1";
  for (int k = 2; k <= 200; ++k) text += " + (x^" + std::to_string(k) + " - 1)";
  BOOST_TEST(agrees(solved(text + " + sqrt(4*x) = 2").rows.at(0)[0], Rational(1)));
}

BOOST_AUTO_TEST_CASE(a_root_on_a_cut_is_found_once) {
  check_roots("unknown x in [0, 256]; (x - 123)*(x - 200)*(x - 20) = 0", {20, 123, 200});
  check_roots("unknown x in [1/3, 1]; 3*x^2 - 4*x + 1 = 0", {Rational(1, 3), 1});
}

BOOST_AUTO_TEST_CASE(a_multiple_root_is_an_undecided_row_however_narrow) {
  check_undecided("unknown x in [0, 3]; (x - 1)^2 = 0", 1);
  check_undecided("unknown x, y in [0, 3]; x = y; x*y = y^2", 2);
  const Quantity rows = solved("unknown x in [0, 3]; (x - 1)^2 = -1e-900").quantity();
  const Claims claim = {{}, {ClaimedField::of("x", std::vector{1.0})}};
  BOOST_TEST((check(rows, claim, {.tolerance = {.atol = 1}}).verdict == Verdict::undecided));
}

BOOST_AUTO_TEST_CASE(a_proof_from_a_guess_says_that_it_is_local) {
  const Solutions found = solved("unknown x near 1; x^2 = 4");
  BOOST_TEST(agrees(found.rows.at(0)[0], Rational(2)));
  BOOST_TEST((!found.is_complete && found.notes.at(0).find("local") != std::string::npos));
}

BOOST_AUTO_TEST_CASE(only_a_proved_zero_is_printed_as_zero) {
  const std::string glass =
      "gaussian z; unknown m near 0, q near 0.5; let t = tanh(m + h + 2*sqrt(q)*z); m = E(t); q = E(t^2)";
  BOOST_TEST(solved(glass, {{"h", {0}}}).rows.at(0)[0].to_string() == "0");
  BOOST_TEST(solved(glass, {{"h", {"1e-40"_q}}}).rows.at(0)[0].enclosure().is_positive());
}

BOOST_AUTO_TEST_CASE(bad_input_gets_its_place_and_cause) {
  check_refusal("unknown x near 1\nx = 2*y", "line 2, column 7: unknown name 'y'");
  check_refusal("unknown x, y near 1\nx = 2*y", "line 1, column 12: too few equations: 1 equation for 2 unknowns");
  check_refusal("unknown x near 1; x = 2i",
                "too many equations: 2 equations for 1 unknown, where a complex one counts twice");
  check_refusal("list a, b; output s = sum(a*b)",
                "line 1, column 23: this runs over lists of unequal length: a has 2 entries, and b has 3",
                {{"a", {1, 2}}, {"b", {1, 2, 3}}});
  check_refusal("gaussian z; unknown x near 1\nx = E(z) + tanh(z)",
                "line 2, column 17: 'z' is a Gaussian, and stands outside E");
  check_refusal("list a = [1]; let t = 2*a; output s = 1 + t", "column 43: 't' depends on a list");
  check_refusal("gaussian z, w; output s = E(log(E(exp(z*w/3))))", "column 33: this E is inside another");
  check_refusal("gaussian u, v, w; output s = E(cos(u*v*w))", "more than two Gaussians");
  check_refusal("gaussian z, w; output s = E(abs(z + w)*abs(z - w))", "the kinks here");
  check_refusal("parameter a; output s = a", "column 11: 'a' has not been given a value");
  check_refusal("unknown x in [0, inf]; x = 1", "an interval must be finite");
  check_refusal("# nothing", "the system has no statement", {{"b", {1}}});
  check_refusal("output s = 1", "'b' is given a value, but the equations do not mention it", {{"b", {1}}});
  check_refusal("unknown x in [2, 1]; x = 1", "the interval of x is empty");
  check_refusal("unknown x near 1; let x = 2", "declared twice");
  check_refusal("unknown x near 1; 2x = 1", "column 20: expected an operator: a product needs its *");
  check_refusal("x^2 = 2", "write unknown x in [");
}

BOOST_AUTO_TEST_CASE(what_would_not_end_is_refused) {
  const std::vector<double> entries(20'000, 1);
  check_refusal("list a, b; output s = sum(sum(1/(a + b), b))", "about 4e+08 terms", {{"a", entries}, {"b", entries}});
  std::string outputs = "output y = 1", constants = "let a = 2^90000; output y = 0";
  for (int k = 0; k < 1000; ++k) {
    outputs += ", y" + std::to_string(k) + " = 1";
    constants += " + a - a";
  }
  check_refusal(outputs, "more than 200 real outputs");
  check_refusal(constants, "too much arithmetic");
}
