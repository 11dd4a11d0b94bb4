#include <boost/test/unit_test.hpp>
#include <tuple>

#include "rmtcert/laws/dyson_solver.hpp"
#include "rmtcert/laws/quartic_solver.hpp"
#include "rmtcert/numeric/multiprecision.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using Scalars = std::tuple<float, double, long double, Float50, Mpfr>;

namespace {

template <class T>
bool is_close(const Complex<T>& value, const Complex<T>& truth, int ulps = 200) {
  return abs(value - truth) <= ulps * ScalarTraits<T>::epsilon() * abs(truth);
}

}  // namespace

BOOST_AUTO_TEST_CASE_TEMPLATE(the_quartic_gives_marchenko_pastur, T, Scalars) {
  using C = Complex<T>;
  const MpfrPrecision precision(300);
  // At chi = 1/4 the support is [1/4, 9/4].
  for (const C& z : {C(1), C(3), C(-2), C(T(1) / 8), C(1, 1), C(0, 5), C(2, T(1) / 1024)}) {
    const C root = sqrt(z - T(0.25)) * sqrt(z - T(2.25));
    const auto solution = solve_quartic<T>({1, 4, 1, 0}, z);
    BOOST_TEST((solution.stop == Stop::converged));
    BOOST_TEST(is_close<T>(solution.answer, C(2) / (z - T(0.75) + root)));
    if (z.imag() > 0) BOOST_TEST(is_close<T>(solve_quartic<T>({1, 4, 1, 0}, conj(z)).answer, conj(solution.answer)));
  }
  BOOST_TEST(is_close<T>(solve_quartic<T>({1, 4, 1, 0}, C(0)).answer, C(T(-4) / 3)));
  BOOST_TEST((solve_quartic<T>({1, 4, 1, 2}, C(1)).stop == Stop::invalid_input));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(the_dyson_system_holds_and_agrees_with_the_quartic, T, Scalars) {
  using C = Complex<T>;
  const MpfrPrecision precision(200);
  test::Sampler draw;
  for (int trial = 0; trial < 20; ++trial) {
    const auto positive = [&] { return static_cast<T>(draw.decades(-0.5, 0.5)); };
    const T phi = positive(), psi = positive(), w = positive(), x = positive();
    const C z(static_cast<T>(draw.uniform(-2, 8)), positive() / 4);
    const auto [answer, stop, iterations] = solve_dyson<T>({phi, psi, w, x}, z);
    const auto& [b, d, g] = answer;
    BOOST_TEST_REQUIRE((stop == Stop::converged));
    BOOST_TEST(is_close<T>(d, -w / psi / (w * b / (T(1) - b * d) - z), 2000));
    BOOST_TEST(is_close<T>(b, -x / (phi * x * d / (T(1) - b * d) - T(1)), 2000));
    BOOST_TEST(is_close<T>(g, solve_quartic<T>({phi, psi, w * x, w * x}, z).answer));
  }
}

using Hardware = std::tuple<float, double, long double>;

BOOST_AUTO_TEST_CASE_TEMPLATE(nothing_overflows_while_the_answer_fits, T, Hardware) {
  using C = Complex<T>;
  const int top = std::numeric_limits<T>::max_exponent / 6 * 6 - 12;
  const T huge = std::ldexp(T(1), top), tiny = 1 / huge;
  // Fuss-Catalan: G = -(-z)^(-2/3) near zero, here with z / eta = -2^(-3 top / 2); and G = 1 / z far away.
  BOOST_TEST(is_close<T>(solve_quartic<T>({1, 1, huge, huge}, C(-std::sqrt(tiny))).answer, C(-1)));
  BOOST_TEST(is_close<T>(solve_dyson<T>({1, 1, huge, huge}, C(-tiny)).answer.stieltjes, C(-1)));
  BOOST_TEST(is_close<T>(solve_quartic<T>({1, 2, tiny, tiny / 2}, C(huge)).answer, C(tiny)));
  BOOST_TEST(is_close<T>(solve_quartic<T>({1, 4, huge, 0}, C(tiny)).answer, C(-4 * tiny / 3)));
  BOOST_TEST(is_close<T>(solve_quartic<T>({4, 1, huge, 0}, C(tiny)).answer, C(3 * huge / 4)));
  BOOST_TEST((solve_quartic<T>({4, 1, 1, 0}, C(0)).stop == Stop::out_of_range));
}

BOOST_AUTO_TEST_CASE(a_wrong_real_root_beside_a_cusp_is_not_taken) {
  // Three roots lie within 2e-4 of each other. The complex one is from mpmath's polyroots at 60 digits.
  const auto solution = solve_quartic<double>({0.648, 0.405, 4.25, 4.05}, Complex<double>(0.4499999999992935));
  BOOST_TEST(abs(solution.answer - Complex<double>(1.6667276819772096, -0.00010570283191265368)) < 1e-6);
}

BOOST_AUTO_TEST_CASE(a_half_converged_step_does_not_pass_the_branch_test) {
  // Just below the support. The root is from mpmath's polyroots at 60 digits.
  const auto solution = solve_quartic<double>({4.54e-8, 1.0000000000000104, 1, 0.9999999999999888},
                                              Complex<double>(1.1213251830036823e-14));
  BOOST_TEST((solution.stop == Stop::converged));
  BOOST_TEST(abs(solution.answer / -69113261515.046008 - 1.0) < 1e-3);
}
