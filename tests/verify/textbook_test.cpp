// The methods under test must be right where they are meant to work, or the report would blame them unfairly.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "verify/textbook_iterations.hpp"
#include "verify/textbook_ridge.hpp"
#include "verify/textbook_roots.hpp"

using namespace rmtcert;
using namespace rmtcert::verify;
using boost::test_tools::tolerance;
using Number = std::complex<double>;

namespace {

void check_roots(const std::vector<double>& coefficients, const Roots& expected) {
  for (const Roots& found : {roots_by_formula(coefficients), roots_by_companion(coefficients)}) {
    BOOST_TEST_REQUIRE(found.size() == expected.size());
    for (const Number root : expected) {
      const auto matches = [root](Number z) {
        return std::abs(z - root) < 1e-12 && (z.imag() == 0) == (root.imag() == 0);
      };
      BOOST_TEST(std::count_if(found.begin(), found.end(), matches) == 1, "root " << root);
    }
  }
}

/// Of ratio 1/4, whose support is [1/4, 9/4].
Number marchenko_pastur(double x) {
  return (x - 0.75 - std::sqrt(Number(x - 0.25)) * std::sqrt(Number(x - 2.25))) / (0.5 * x);
}

}  // namespace

BOOST_AUTO_TEST_CASE(both_root_finders_find_known_roots) {
  check_roots({30, -61, 41, -11, 1}, {1, 2, 3, 5});
  check_roots({-12, 2, -10, 2, 2}, {2, -3, {0, 1}, {0, -1}});
  check_roots({4, 0, 0, 0, 1}, {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}});
  check_roots({-4, 0, -3, 0, 1}, {2, -2, {0, 1}, {0, -1}});
  check_roots({-6, 11, -6, 1}, {1, 2, 3});
  check_roots({-2, 1, -2, 1}, {2, {0, 1}, {0, -1}});
  check_roots({5, -2, 1}, {{1, 2}, {1, -2}});
}

BOOST_AUTO_TEST_CASE(the_right_root_is_chosen_inside_and_outside_the_support) {
  for (const double x : {-1.0, 0.1, 0.5, 2.0, 3.0}) {
    for (const auto find_roots : {roots_by_formula, roots_by_companion}) {
      BOOST_TEST(std::abs(quartic_by_roots({1, 4, 1, 0}, x, *find_roots) - marchenko_pastur(x)) < 1e-12, "x = " << x);
    }
  }
}

BOOST_AUTO_TEST_CASE(the_expanded_quartic_is_the_published_one) {
  const QuarticParameters<double> parameters{0.5, 2, 1.5, 0.75};
  for (const Number m : roots_by_companion(quartic_coefficients(parameters, 1.25))) {
    const Number p = 1.0 + m / parameters.psi;
    BOOST_TEST(std::abs(quartic_map(parameters, 1.25, p) - p) < 1e-10);
    const Number slope = (quartic_map(parameters, 1.25, p + 1e-7) - quartic_map(parameters, 1.25, p - 1e-7)) / 2e-7;
    BOOST_TEST(quartic_multiplier(parameters, 1.25, p) == std::abs(slope), tolerance(1e-5));
  }
}

BOOST_AUTO_TEST_CASE(algorithm_1_gives_minus_the_scaled_density) {
  // The Fuss-Catalan density at 1/2 is 1 / pi. Here the law is scaled by 4, and Im(d) by variance_w / psi.
  const LastIterate d = algorithm_1({1, 1, 4, 1}, 2);
  BOOST_TEST(d.has_settled);
  BOOST_TEST(d.value.imag() / std::numbers::pi == -4 * (1 / std::numbers::pi / 4), tolerance(1e-6));
}

BOOST_AUTO_TEST_CASE(the_iteration_overflows_in_the_bulk_and_works_beyond_it) {
  for (const double x : {0.01, 0.3, 1.0, 2.0})
    BOOST_TEST(!std::isfinite(std::abs(quartic_orbit({1, 1, 1, 0.5}, x).back())));
  const LastIterate g = quartic_by_iteration({1, 4, 1, 0}, 3);
  BOOST_TEST(g.has_settled);
  BOOST_TEST(std::abs(g.value - marchenko_pastur(3)) < 1e-7);
}

BOOST_AUTO_TEST_CASE(ridge_methods_agree_with_the_isotropic_closed_form) {
  // With four unit eigenvalues, n = 2 and gamma = 2/3, kappa = 2 and df2 = 4/9; N = 1/4 + 4 (4/9).
  const RidgeProblem problem{{1, 1, 1, 1}, 2, 2.0 / 3};
  const std::vector<double> theta(4, 1);
  const double error = (0.25 + 16.0 / 9) / (7.0 / 9);
  BOOST_TEST(kappa_by_iteration(problem).kappa == 2.0, tolerance(1e-11));
  BOOST_TEST(kappa_by_bracketing(problem).kappa == 2.0, tolerance(1e-14));
  BOOST_TEST(error_by_general_form(problem, theta, 0.25) == error, tolerance(1e-14));
  BOOST_TEST(error_by_linear_form(problem, theta, 0.25) == error, tolerance(1e-14));
  BOOST_TEST(!kappa_by_iteration({{1, 1}, 2, 1e-20}).converged);
}
