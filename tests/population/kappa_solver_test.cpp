#include "rmtcert/population/kappa_solver.hpp"

#include <boost/test/unit_test.hpp>
#include <tuple>

#include "population/kappa_quantity.hpp"
#include "rmtcert/numeric/multiprecision.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;

namespace {

template <class T>
Solution<T> solve(const std::vector<T>& eigenvalues, const std::vector<T>& multiplicities, const T& n, const T& gamma) {
  return solve_kappa(KappaParameters<T>{eigenvalues, multiplicities, n, gamma});
}

using Scalars = std::tuple<float, double, long double, Float50, Mpfr>;

}  // namespace

BOOST_AUTO_TEST_SUITE(kappa_solver)

BOOST_AUTO_TEST_CASE_TEMPLATE(isotropic_closed_form, T, Scalars) {
  using std::abs;
  using std::sqrt;
  const MpfrPrecision precision(400);
  for (const int n : {1, 99, 100, 101, 100'000}) {
    for (const T& gamma : {T(0), T(1e-30), T(0.125), T(1e15)}) BOOST_TEST_CONTEXT(n << ", " << gamma) {
        const T half_sum = (gamma + T(100 - n) / n) / 2;
        const T root = sqrt(half_sum * half_sum + gamma);
        const T truth = half_sum >= 0 ? half_sum + root : gamma / (root - half_sum);
        const Solution<T> solution = solve<T>({1, 0}, {100, 7}, T(n), gamma);
        BOOST_TEST((solution.stop == Stop::converged));
        BOOST_TEST((abs(solution.answer - truth) <= 10 * ScalarTraits<T>::epsilon() * truth));
      }
  }
}

BOOST_AUTO_TEST_CASE_TEMPLATE(bad_input_is_named, T, Scalars) {
  BOOST_TEST((solve<T>({-1}, {}, 1, 1).stop == Stop::invalid_input));
  BOOST_TEST((solve<T>({1}, {1, 2}, 1, 1).stop == Stop::invalid_input));
  BOOST_TEST((solve<T>({1}, {}, 0, 1).stop == Stop::invalid_input));
  BOOST_TEST((solve<T>({1}, {}, 1, std::numeric_limits<T>::quiet_NaN()).stop == Stop::invalid_input));
}

BOOST_AUTO_TEST_CASE(the_whole_range_of_the_type_is_usable) {
  const auto close = boost::test_tools::tolerance(1e-15);
  BOOST_TEST(solve<double>({1.5e308}, {2}, 1, 0).answer == 1.5e308, close);
  BOOST_TEST(solve<double>({1e300, 1e-300}, {}, 1, 0).answer == 1.0, close);
  BOOST_TEST(solve<double>({0x1p-1070}, {3}, 1, 0).answer == 0x1p-1069);
  BOOST_TEST((solve<double>({1e308}, {10}, 1, 0).stop == Stop::out_of_range));
  BOOST_TEST((solve<double>({0x1p-1074}, {101}, 100, 0).stop == Stop::out_of_range));
}

BOOST_AUTO_TEST_CASE(double_is_within_a_few_ulps_over_sixty_decades) {
  test::Sampler draw;
  for (int trial = 0; trial < 500; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      std::vector<double> eigenvalues(draw.integer(1, 12));
      for (double& eigenvalue : eigenvalues) eigenvalue = draw.decades(-30, 30);
      const auto rank = static_cast<int>(eigenvalues.size());
      const double n = trial % 2 == 0 ? draw.integer(1, rank + 1) : rank * draw.decades(-3, 3);
      const double gamma = trial % 3 == 0 ? 0 : draw.decades(-60, 30);
      const Solution<double> solution = solve<double>(eigenvalues, {}, n, gamma);
      const double truth = kappa_quantity(detail::KappaEquation(Spectrum(Array(eigenvalues))), {})
                               .evaluate_binary64(std::vector{n, gamma})[0];
      BOOST_TEST((solution.stop == Stop::converged));
      BOOST_TEST(std::abs(solution.answer - truth) <= 0x1p-49 * truth);
    }
}

BOOST_AUTO_TEST_SUITE_END()
