// Series of fast balls against exact rationals, with both kinds of instruction.
#include <boost/test/unit_test.hpp>

#include "numeric/fast/series.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::FastValue;
using detail::fast::Instructions;

namespace {

struct DrawnSeries {
  std::vector<Rational> exact;
  std::vector<FastValue> fast;

  /// Some terms are so small that they are kept only as a radius.
  DrawnSeries(test::Sampler& draw, int size) {
    for (int k = 0; k < size; ++k) {
      exact.push_back(draw.integer(0, 9) == 0 ? ldexp(draw.rational(), -470) : draw.rational());
      fast.push_back(FastValue::of(exact.back()));
    }
  }
};

/// It holds the exact value, and is narrow beside the sum of the magnitudes of its terms.
bool holds_closely(const FastValue& x, const Rational& exact, const Rational& size) {
  const Rational middle = Rational::from_double(x.high) + Rational::from_double(x.low);
  return abs(middle - exact) <= Rational::from_double(x.radius) && x.radius <= 0x1p-94 * size.to_double() + 0x1p-300;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_fast_product_holds_the_exact_one) {
  test::Sampler draw;
  for (int trial = 0; trial < 200; ++trial) {
    const DrawnSeries a(draw, draw.integer(1, 11)), b(draw, draw.integer(1, 11));
    const std::size_t first = draw.integer(0, 9), end = first + draw.integer(1, 14);
    const auto product =
        detail::convolution(a.fast, b.fast, first, end, trial % 2 == 0 ? Instructions::best : Instructions::portable);
    for (std::size_t power = first; power < end; ++power) {
      Rational sum, size;
      for (std::size_t j = 0; j <= power && j < a.exact.size(); ++j) {
        const Rational term = power - j < b.exact.size() ? a.exact[j] * b.exact[power - j] : 0;
        sum += term;
        size += abs(term);
      }
      BOOST_TEST_REQUIRE(holds_closely(product[power - first], sum, size));
    }
  }
}

BOOST_AUTO_TEST_CASE(fast_power_sums_hold_the_exact_ones) {
  test::Sampler draw;
  for (const int count : {1, 3, 64, 70}) {
    const DrawnSeries weights(draw, count), values(draw, count);
    const auto entry = [&](std::size_t k) { return std::pair(weights.fast[k], values.fast[k]); };
    for (const Instructions instructions : {Instructions::best, Instructions::portable}) {
      std::vector<Rational> terms = weights.exact;
      const detail::FastSeries sums = detail::power_sums(count, 0x1p-10, 10, entry, instructions);
      for (const FastValue& found : sums.terms) {
        Rational sum, size;
        for (int k = 0; k < count; ++k) {
          sum += terms[k];
          size += abs(terms[k]);
          terms[k] *= ldexp(values.exact[k], -10);
        }
        BOOST_TEST_REQUIRE(holds_closely(found, sum, size));
      }
    }
  }
}
