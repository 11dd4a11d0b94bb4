// Sums of products of samples, against exact arithmetic.
#include "population/dense/sample_products.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "population/dense/label_sums.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {

BOOST_AUTO_TEST_CASE(products_of_samples_hold_the_exact_sums) {
  Sampler draw;
  for (const std::size_t count : {1, 512, 700, 33'000}) {
    // The columns: all 53 bits of one sign near a power of 2, a wide range of both signs, small integers, zeros.
    std::vector<double> entries;
    for (std::size_t k = 0; k < count; ++k) {
      entries.insert(entries.end(),
                     {draw.uniform(0.999, 1), std::ldexp(draw.uniform(-1, 1), -static_cast<int>(draw.integer(0, 90))),
                      static_cast<double>(draw.integer(0, 1)), 0});
    }
    const detail::Columns a{Array(entries, 4), {0, 1, 2, 3}};
    const detail::Columns b{a.samples, {0, 1}};
    std::vector<Rational> exact(10);  // each column of `a`, and the ones, against the first two
    for (std::size_t k = 0; k < count * exact.size(); ++k) {
      const std::size_t i = k % 10 / 2;
      exact[k % 10] += (i < 4 ? a.samples(k / 10, i) : 1) * a.samples(k / 10, k % 2);
    }
    for (const int bits : {30, 86, 130, 370}) {
      for (const detail::Columns* right : {&a, &b}) {
        const detail::BallMatrix sums = detail::sample_products(a, *right, bits).value();
        for (std::size_t k = 0; k < exact.size(); ++k) {
          const Ball sum = sums.ball(k / 2, k % 2);
          BOOST_TEST_INFO("seed " << test_seed() << ", count " << count << ", bits " << bits << ", entry " << k);
          BOOST_TEST((sum.contains(exact[k]) && sum.radius().upper() <= ldexp(Rational(count), 3 - bits)));
        }
      }
    }
  }
  const detail::Columns extreme{Array(std::vector{1.0, 1e-300}), {0}};
  BOOST_TEST(!detail::sample_products(extreme, extreme, 64));
}

BOOST_AUTO_TEST_CASE(sums_with_labels_are_exact_at_every_size) {
  Sampler draw;
  constexpr std::size_t rows = 12, columns = 260;
  const auto numbers = [&](std::size_t count) {
    std::vector<double> entries{0x1p-1074, -0x1.fffffffffffffp1023, 0, -0.0};
    while (entries.size() < count) {
      const int exponent = draw.integer(0, 9) == 0 ? draw.integer(-1074, 1023) : 0;
      entries.push_back(std::ldexp(draw.uniform(-1, 1), exponent));
    }
    return entries;
  };
  const Array samples(numbers(rows * columns), columns), labels(numbers(rows));
  for (const Array* each : {&samples, &labels}) {
    const std::vector<detail::LabelSums> sums = detail::label_sums(*each, labels);
    for (std::size_t j = 0; j < each->columns(); ++j) {
      Rational plain, weighted;
      for (std::size_t k = 0; k < rows; ++k) {
        plain += (*each)(k, j);
        weighted += (*each)(k, j) * labels[k];
      }
      BOOST_TEST_REQUIRE((sums[j].plain == plain && sums[j].weighted == weighted));
    }
  }
  // More of the largest integers than one accumulator holds.
  const Array many(std::vector((1 << 21) + 5, 0x1.fffffffffffffp0));
  BOOST_TEST((detail::label_sums(many, many)[0].weighted == many.size() * many[0] * many[0]));
}

}  // namespace rmtcert::test
