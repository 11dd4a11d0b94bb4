// The fast balls against exact rationals and Arb.
#include <boost/test/unit_test.hpp>

#include "numeric/fast/functions.hpp"
#include "numeric/fast/newton.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::FastValue;

namespace {

using Fine = detail::fast::FastBall<double>;
constexpr int reference_bits = 2400;  // holds any sum of doubles

Rational exact_double(double x) { return Rational::from_double(x); }

/// Of any size, with a low part that may be as large as the high one, and often a radius.
Fine draw_fine(test::Sampler& draw, bool is_extreme) {
  const auto signed_size = [&](double least, double most) {
    return draw.decades(least, most) * (draw.integer(0, 1) * 2 - 1);
  };
  const double high = is_extreme ? signed_size(-323, 308) : signed_size(-2, 2);
  const double low = draw.integer(0, 3) == 0 ? high * signed_size(-20, 0) : high * signed_size(-17, -16);
  return Fine(high, low, draw.integer(0, 1) == 0 ? 0 : std::abs(high * signed_size(-35, 0.3)));
}

/// The middle or an end.
Ball draw_point(test::Sampler& draw, const Fine& x) {
  return {exact_double(x.high) + exact_double(x.low) + exact_double(x.radius) * draw.integer(-1, 1), reference_bits};
}

/// It claims nothing, or holds the true value, which must then exist.
bool is_sound(const Fine& x, const Ball& truth) {
  if (!FastValue::of(x).is_finite()) return std::isnan(rounded(x));
  const Rational middle = exact_double(x.high) + exact_double(x.low), radius = exact_double(x.radius);
  return truth.is_finite() && middle - radius <= truth.lower() && truth.upper() <= middle + radius &&
         (std::isnan(rounded(x)) || rounded(x) == truth.lower().to_double());
}

Ball reference_atan2(const Ball& y, const Ball& x) { return Ball::combine(arb_atan2, y.at_bits(400), x.at_bits(400)); }

}  // namespace

BOOST_AUTO_TEST_CASE(fast_balls_hold_the_true_result) {
  test::Sampler draw;
  for (int trial = 0; trial < 6000; ++trial) {
    const Fine a = draw_fine(draw, trial % 3 == 0);
    const Fine b =
        trial % 5 == 0 ? Fine(-a.high, draw_fine(draw, false).low * a.high) : draw_fine(draw, trial % 6 == 0);
    if (!FastValue::of(b).is_finite()) continue;
    const Ball x = draw_point(draw, a), y = draw_point(draw, b);
    const std::pair<Fine, Ball> cases[] = {{a, x},
                                           {a + b, x + y},
                                           {a * b, x * y},
                                           {(a + b) * (a + b), (x + y) * (x + y)},
                                           {inverse(a), 1 / x},
                                           {a / (a + b), x / (x + y)},
                                           {Fine(rough(a) - rough(b)), x - y},
                                           {Fine(rough(a) * rough(b)), x * y},
                                           {Fine(inverse(rough(a))), 1 / x},
                                           {sqrt(a), sqrt(x)},
                                           {log(a), log(x.at_bits(400))},
                                           {atan2(a, b), reference_atan2(x, y)}};
    for (const auto& item : cases) {
      if (!is_sound(item.first, item.second)) BOOST_FAIL("trial " << trial << ", case " << &item - cases);
    }
  }
  BOOST_TEST(!FastValue::of(atan2(Fine(0, 0, 1e-30), Fine(-1))).is_finite());
}

BOOST_AUTO_TEST_CASE(fast_balls_keep_about_a_hundred_bits) {
  test::Sampler draw;
  for (int trial = 0; trial < 1000; ++trial) {
    const Rational first = draw.positive(-30, 30), second = first * draw.rational();
    const Fine a = FastValue::of(first).ball(), b = FastValue::of(second).ball();
    BOOST_TEST_REQUIRE(is_sound(a, Ball(first, reference_bits)));
    for (const Fine& x : {a * b, a / b, sqrt(a)}) BOOST_TEST_REQUIRE(x.radius < 0x1p-100 * std::abs(x.high));
    for (const Fine& x : {log(a), atan2(b, a), atan2(a, b)}) {
      BOOST_TEST_REQUIRE(x.radius < 0x1p-94 * std::max(1.0, std::abs(x.high)));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_fast_ball_is_rounded_only_if_it_holds_no_tie) {
  BOOST_TEST(rounded(Fine(1, 0x1p-53 - 0x1p-100, 0x1p-101)) == 1);
  BOOST_TEST(std::isnan(rounded(Fine(1, 0x1p-53 - 0x1p-100, 0x1p-99))));
  BOOST_TEST(std::isnan(rounded(Fine(1, -0x1p-54 + 0x1p-100, 0x1p-99))));  // the doubles are closer below 1
  BOOST_TEST(rounded(Fine(1 + 0x1p-52, 0x1p-53)) == 1 + 0x1p-51);
  BOOST_TEST(std::isnan(rounded(Fine(1) - Fine(1))));
  BOOST_TEST(!std::signbit(rounded(-Fine(0))));
}

BOOST_AUTO_TEST_CASE(the_fast_newton_test_needs_its_step_inside_the_box) {
  // f(x) = x - 3/2 has no zero within 1 of 0, and has one within 2.
  using Rough = detail::fast::RoughBall<double>;
  BOOST_TEST(!newton_test(0.0, 1.0, Rough(-1.5), Rough(1)).holds);
  BOOST_TEST(newton_test(0.0, 2.0, Rough(-1.5), Rough(1)).holds);
  BOOST_TEST(!newton_test(0.0, 2.0, Rough(-1.5), Rough(1, 1)).holds);
}
