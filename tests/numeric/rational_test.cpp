#include "rmtcert/numeric/rational.hpp"

#include <bit>
#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <limits>

#include "numeric/decimal.hpp"
#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::Rounding;

BOOST_AUTO_TEST_CASE(numbers_are_exact_as_typed) {
  BOOST_TEST(0.1_q == Rational(1, 10));
  BOOST_TEST("-2/6"_q == Rational(-1, 3));
  BOOST_TEST("0x1.8p-3"_q == Rational(3, 16));
  BOOST_TEST("+.5E+1"_q == 5);
  BOOST_TEST("010"_q == 10);
  BOOST_TEST("1e-900"_q * pow(Rational(10), 900) == 1);
  BOOST_TEST("123456789012345678901234567890"_q == Rational(123456789012345) * 1e15_q + 678901234567890);
}

BOOST_AUTO_TEST_CASE(malformed_numbers_are_refused) {
  for (const char* text : {"", ".", "-", "nan", "inf", "1e", "1/0", "1/2/3", "1 ", "0x", "1,5", "--1", "1e10001",
                           "1e99999999999999999999999"}) {
    BOOST_CHECK_THROW(std::ignore = Rational::parse(text), InputError);
  }
  BOOST_CHECK_THROW(std::ignore = Rational::from_double(std::nan("")), InputError);
  BOOST_CHECK_THROW(Array(std::vector<Rational>{1, 2, 3}, 2), InputError);
}

BOOST_AUTO_TEST_CASE(rounding_to_double_agrees_with_the_c_library) {
  test::Sampler draw;
  for (int trial = 0; trial < 20'000; ++trial) {
    const std::string text = std::to_string(draw.integer(-999'999'999, 999'999'999)) + "." +
                             std::to_string(draw.integer(0, 999'999'999)) + "e" +
                             std::to_string(draw.integer(-340, 305));
    BOOST_TEST_REQUIRE(Rational::parse(text).to_double() == std::strtod(text.c_str(), nullptr), text);
  }
}

BOOST_AUTO_TEST_CASE(ties_go_to_even_at_every_scale) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  test::Sampler draw;
  for (int trial = 0; trial < 5000; ++trial) {
    const double low = draw.decades(-323, 308);
    const double high = std::nextafter(low, infinity);
    const Rational tie = (Rational::from_double(low) + Rational::from_double(high)) / 2;
    BOOST_TEST_REQUIRE(tie.to_double() == (std::bit_cast<std::uint64_t>(low) % 2 == 0 ? low : high));
    BOOST_TEST_REQUIRE((tie * (1 + 1e-40_q)).to_double() == high);
    BOOST_TEST_REQUIRE((tie * (1 - 1e-40_q)).to_double() == low);
  }
  BOOST_TEST("0x1p-1075"_q.to_double() == 0);
  BOOST_TEST("0x1.fffffffffffff8p1023"_q.to_double() == infinity);
  BOOST_TEST("0x1.fffffffffffff7p1023"_q.to_double() == std::numeric_limits<double>::max());
}

BOOST_AUTO_TEST_CASE(text_reads_back_exactly) {
  BOOST_TEST(Rational(1, 3).to_string() == "1/3");
  BOOST_TEST(Rational(-27, 4).to_string() == "-6.75");
  BOOST_TEST(Rational(1000).to_string() == "1000");
  BOOST_TEST("1e-900"_q.to_string() == "1e-900");
  for (const Rational& x : {"12.5e-10000"_q / 1000, "125e10000"_q, "-0x1p-1074"_q, "1e30"_q + 1}) {
    BOOST_TEST(Rational::parse(x.to_string()) == x);
  }
}

BOOST_AUTO_TEST_CASE(decimals_round_in_the_direction_asked) {
  test::Sampler draw;
  for (int trial = 0; trial < 3000; ++trial) {
    const Rational x = draw.rational() * pow(Rational(10), draw.integer(-40, 40));
    const int digits = draw.integer(1, 25);
    const auto rounded = [&](Rounding mode) { return Rational::parse(detail::to_significant(x, digits, mode)); };
    const Rational power = pow(Rational(10), detail::decimal_exponent(x));
    const Rational unit = power / pow(Rational(10), digits - 1);
    BOOST_TEST_REQUIRE((power <= abs(x) && abs(x) < 10 * power));
    BOOST_TEST_REQUIRE((rounded(Rounding::down) <= x && x <= rounded(Rounding::up)));
    BOOST_TEST_REQUIRE(rounded(Rounding::up) - rounded(Rounding::down) <= unit);
    BOOST_TEST_REQUIRE(2 * abs(rounded(Rounding::nearest) - x) <= unit);
  }
}
