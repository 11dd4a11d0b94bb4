#include <boost/test/unit_test.hpp>

#include "my_solver.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "rmtcert/testing/boost_test.hpp"

namespace rmtcert::testing {
namespace {

const Law& law() {
  static const Quartic marchenko_pastur({1, 1}, 1, 0);
  return marchenko_pastur;
}

constexpr double at_two = 0.15915494309189535;  // 1 / (2 pi), rounded up by 0.35 ulps

template <class T>
T stepped(T x, int steps) {
  for (; steps > 0; --steps) x = std::nextafter(x, T(1));
  return x;
}

bool mentions(const Outcome& outcome, std::initializer_list<const char*> parts) {
  BOOST_TEST_INFO(outcome.message);
  return !outcome && std::all_of(parts.begin(), parts.end(),
                                 [&](auto part) { return outcome.message.find(part) != std::string::npos; });
}

}  // namespace

BOOST_AUTO_TEST_CASE(ulps_are_those_of_the_type_under_test) {
  const Quantity density = law().density_quantity();
  BOOST_TEST(is_close(stepped(at_two, 3), density, {2}, ulps(4)).passed);
  BOOST_TEST(!is_close(stepped(at_two, 4), density, {2}, ulps(4)).passed);
  BOOST_TEST(is_close(stepped(static_cast<float>(at_two), 3), density, {2}, ulps(4)).passed);
  BOOST_TEST(!is_close(stepped(static_cast<float>(at_two), 5), density, {2}, ulps(4)).passed);
  BOOST_TEST(is_close(0.5, law().stieltjes_quantity(), {2}, ulps(0), "re").passed);
  BOOST_TEST(is_close(1e-20, density, {5}, ulps(4, 1e-15_q)).passed);
}

BOOST_AUTO_TEST_CASE(a_failure_tells_the_input_the_values_and_the_loss) {
  BOOST_TEST(mentions(is_close(0.159155, law().density_quantity(), {2}, digits(10)),
                      {"x = 2", "got 0.159155", "true 0.15915494309189535", "9.6 of 16 digits lost"}));
  BOOST_TEST(mentions(is_close(std::nan(""), law().density_quantity(), {2}, digits(10)), {"non-finite"}));
  BOOST_TEST(mentions(is_close(1e-9, law().density_quantity(), {4}, digits(10)), {"ill-conditioned"}));
}

BOOST_AUTO_TEST_CASE(nothing_passes_without_proof) {
  const Value rough = law().density(2, Accuracy().with_max_bits(16));
  BOOST_TEST(mentions(is_close(at_two, rough, digits(12)), {"undecided"}));
  BOOST_TEST(!is_close(1e300, law().density(0), digits(1)).passed);
  BOOST_TEST(is_close(HUGE_VAL, law().density(0), digits(1)).passed);
}

BOOST_AUTO_TEST_CASE(hard_points_find_what_a_grid_misses) {
  const auto smoothed_at_zero = [](double x) { return my_density(x + 1e-17); };
  RMTCERT_CHECK(is_close(smoothed_at_zero(0.01), law().density_quantity(), {0.01}, digits(12)));
  BOOST_TEST(
      mentions(is_accurate(smoothed_at_zero, law().density_quantity(), digits(12)), {"hard edge", "digits lost"}));

  // This form cancels at the soft edge, but no more than the point's own rounding allows.
  const auto cancelling = [](double x) { return x < 4 ? std::sqrt(4 / x - 1) / (2 * std::numbers::pi) : 0; };
  RMTCERT_CHECK(is_accurate(cancelling, law().density_quantity(), digits(12)));
  Tolerance strict = digits(12);
  strict.strict = true;
  BOOST_TEST(mentions(is_accurate(cancelling, law().density_quantity(), strict), {"inside edge 2"}));

  const auto in_float = [](double x) { return static_cast<float>(my_density(x)); };
  RMTCERT_CHECK(is_accurate(in_float, law().density_quantity(), ulps(1)));
}

BOOST_AUTO_TEST_CASE(a_function_of_two_coordinates) {
  const Quantity kappa = Ridge(Spectrum({1}, {100})).kappa_quantity();
  const auto solve = [](bool is_careful, double n, double gamma) {
    const double half = ((100 - n) / n + gamma) / 2;
    const double root = std::sqrt(half * half + gamma);
    return is_careful && half < 0 ? gamma / (root - half) : half + root;
  };
  RMTCERT_CHECK(is_accurate([&](double n, double gamma) { return solve(true, n, gamma); }, kappa, digits(12)));
  BOOST_TEST(mentions(is_accurate([&](double n, double gamma) { return solve(false, n, gamma); }, kappa, digits(12)),
                      {"n = ", "gamma = "}));
  BOOST_CHECK_THROW((void)is_accurate(my_density, kappa, digits(12)), InputError);
}

}  // namespace rmtcert::testing
