#include <boost/test/unit_test.hpp>
#include <numbers>

#include "numeric/beyond_reach.hpp"
#include "numeric/parallel.hpp"
#include "numeric/refine.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::Enclosure;

namespace {

/// One unit of the last digit of a decimal.
Rational last_unit(const std::string& text) {
  const std::size_t e = std::min(text.find('e'), text.size());
  const std::size_t point = std::min(text.find('.'), e - 1);
  return pow(Rational(10), (e < text.size() ? std::stol(text.substr(e + 1)) : 0) - static_cast<long>(e - 1 - point));
}

/// A number that is never enclosed exactly.
detail::Problem blurred(const Rational& x) {
  return {[x](int bits) { return std::vector{Enclosure::of(Ball(x, bits).widened(ldexp(Ball(1), -bits)))}; }};
}

}  // namespace

BOOST_AUTO_TEST_CASE(printed_values_keep_the_contract) {
  test::Sampler draw;
  int certified = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const int digits = draw.integer(1, 20);
    const Rational centre = draw.integer(0, 3) == 0 ? 1 - draw.positive(-22, -1) : draw.rational();
    const Ball ball = Ball(centre, 100).widened(Ball(abs(centre) * draw.positive(-digits - 3, -digits + 2), 100));
    const Rational scale = abs(centre) * (draw.integer(0, 1) == 0 ? Rational(1) : draw.positive(0, 3));
    const Value value({.ball = ball, .scale = Ball(scale, 100)}, Accuracy::digits(digits), 100);
    const auto [text, lower, upper] = value.decimal();
    BOOST_TEST_CONTEXT(text << " in [" << lower << ", " << upper << "] for " << ball) {
      BOOST_TEST_REQUIRE((Rational::parse(lower) <= ball.lower() && ball.upper() <= Rational::parse(upper)));
      for (const Rational& end : {ball.lower(), ball.upper()}) {
        BOOST_TEST_REQUIRE(abs(Rational::parse(text) - end) <= last_unit(text));
      }
      if (!value.is_certified()) continue;
      ++certified;
      BOOST_TEST_REQUIRE(Rational::parse(upper) - Rational::parse(lower) <= scale * pow(Rational(10), 1 - digits));
      BOOST_TEST_REQUIRE(last_unit(text) <= 1.0001_q * scale * pow(Rational(10), 1 - digits));
    }
  }
  BOOST_TEST(certified > 1500);
}

BOOST_AUTO_TEST_CASE(precision_rises_until_the_digits_are_proved) {
  const detail::Problem cancelling{
      [](int bits) { return std::vector{Enclosure::of(Ball::pi(bits) + Ball(1e60_q, bits) - Ball(1e60_q, bits))}; }};
  BOOST_TEST(refine(cancelling, Accuracy::digits(20))[0].to_string() == "3.1415926535897932385");
  BOOST_TEST(refine(cancelling, Accuracy::binary64())[0].to_double() == std::numbers::pi);

  const Value capped = refine(cancelling, Accuracy::digits(20).with_max_bits(220))[0];
  BOOST_TEST((capped.status() == Status::undecided && capped.enclosure().overlaps(Ball::pi(300))));
  BOOST_TEST(capped.reason() == "the enclosure is too wide at 220 bits (see --max-bits)");
  BOOST_CHECK_THROW(std::ignore = capped.to_double(), UndecidedError);
}

BOOST_AUTO_TEST_CASE(ties_and_zeros_need_an_exact_proof) {
  for (const Rational& x : {1 + "0x1p-53"_q, Rational()}) {
    detail::Problem problem = blurred(x);
    BOOST_TEST((refine(problem, Accuracy::binary64())[0].status() == Status::undecided));
    problem.equals = [x](std::size_t, const Rational& candidate, int) { return candidate == x; };
    BOOST_TEST(refine(problem, Accuracy::binary64())[0].to_double() == (x.is_zero() ? 0.0 : 1.0));
  }
  BOOST_TEST(refine(blurred(1 + "0x1p-53"_q + 1e-200_q), Accuracy::binary64())[0].to_double() == 1 + 0x1p-52);
}

BOOST_AUTO_TEST_CASE(only_a_proved_zero_prints_as_zero) {
  const Enclosure small = {.ball = Ball(1e-40_q, 64).widened(Ball(1e-25_q, 64)), .scale = Ball(1)};
  BOOST_TEST(Value(small, Accuracy(), 64).is_certified());
  BOOST_TEST(Value(small, Accuracy(), 64).to_string() == "0e-24");
  BOOST_TEST(Value(Enclosure::of(Ball(-1e-400_q, 128)), Accuracy::binary64(), 128).to_string() == "-0e-323");
  BOOST_TEST(Value(Enclosure::exactly(1e-400_q, 64), Accuracy::binary64(), 64).to_string() == "0e-323");
  for (const Accuracy& accuracy : {Accuracy(), Accuracy::binary64()}) {
    BOOST_TEST(Value(Enclosure::of(Ball()), accuracy, 64).to_string() == "0");
  }
}

BOOST_AUTO_TEST_CASE(a_method_out_of_bits_refuses_the_first_attempt_and_ends_a_later_one) {
  const detail::Problem limited{[](int bits) {
    if (bits > 300) throw detail::BeyondReach("too many bits");
    return blurred(0).enclose(bits);
  }};
  BOOST_CHECK_THROW(std::ignore = refine(limited, Accuracy::digits(100)), InputError);
  const Value last = refine(limited, Accuracy())[0];
  BOOST_TEST((last.reason() == "too many bits" && last.enclosure().contains(0)));
  BOOST_TEST((is_less(last.enclosure().radius(), ldexp(Ball(1), -250)) == Truth::yes));
}

BOOST_AUTO_TEST_CASE(a_parallel_loop_reports_its_first_failure_and_can_be_interrupted) {
  const auto fail_late = [](std::size_t index) {
    if (index >= 300) throw InputError(std::to_string(index));
  };
  BOOST_CHECK_EXCEPTION(detail::parallel_for(1000, fail_late), InputError,
                        [](const InputError& error) { return std::string(error.what()) == "300"; });
  detail::request_interrupt();
  BOOST_CHECK_THROW(detail::parallel_for(1000, fail_late), detail::Interrupted);
  detail::request_interrupt(false);
}
