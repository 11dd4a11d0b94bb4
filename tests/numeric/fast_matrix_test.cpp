// Compensated products and scalings, against exact arithmetic.
#include "numeric/fast_matrix.hpp"

#include <boost/test/unit_test.hpp>

#include "support/sampler.hpp"

namespace rmtcert::test {
namespace {

using detail::FastMatrix;
using detail::FastValue;
using detail::Lines;
using detail::Symmetry;

/// Enough for every sum here to be exact.
constexpr int exact_bits = 8192;

/// One end of the ball.
Ball upper_point(const FastValue& x) {
  const auto exactly = [](double part) { return Ball::from_double(part, exact_bits); };
  return exactly(x.high) + exactly(x.low) + exactly(x.radius);
}

template <class Entry>
FastMatrix fast_table(std::size_t rows, std::size_t columns, Entry entry) {
  FastMatrix matrix(rows, columns);
  for (std::size_t k = 0; k < rows * columns; ++k) matrix.set(k / columns, k % columns, entry());
  return matrix;
}

/// Checks every entry for each kind of instruction, and returns the product.
FastMatrix checked_product(const FastMatrix& a, const FastMatrix& b) {
  const Lines left = a.each_row(), other = b.each_row();
  const Lines& right = &a == &b ? left : other;
  const FastMatrix portable = FastMatrix::inner_products(left, right, Symmetry::unknown, 1);
  const FastMatrix narrow = FastMatrix::inner_products(left, right, Symmetry::unknown, 4);
  FastMatrix product = FastMatrix::inner_products(left, right);
  const FastMatrix plain = product;
  product.find_exact_products(left, right);
  for (std::size_t i = 0; i < a.rows(); ++i) {
    for (std::size_t j = 0; j < b.rows(); ++j) {
      if (!plain(i, j).is_finite()) continue;
      Ball sum;
      for (std::size_t k = 0; k < a.columns(); ++k) sum += upper_point(a(i, k)) * upper_point(b(j, k));
      const bool is_alike = plain(i, j) == portable(i, j) && plain(i, j) == narrow(i, j);
      if (is_alike && plain(i, j).to_ball().encloses(sum) && product(i, j).to_ball().encloses(sum)) continue;
      BOOST_FAIL("seed " << test_seed() << ", length " << a.columns() << ", entry " << i << ", " << j);
    }
  }
  return product;
}

}  // namespace

BOOST_AUTO_TEST_CASE(compensated_products_hold_the_exact_ones) {
  Sampler draw;
  const auto spread = [&](int bits) { return std::ldexp(draw.uniform(-1, 1), draw.integer(-bits, bits)); };
  const std::vector<std::function<FastValue()>> kinds = {
      [&] { return FastValue::exactly(draw.uniform(0.999, 1)); },  // the partial sums are as large as they can be
      [&] { return FastValue::exactly(-draw.uniform(0.999, 1)); },
      [&] { return FastValue::exactly(spread(40)); },
      [&] { return FastValue::exactly(draw.integer(-1, 1)); },
      [&] { return FastValue::exactly(static_cast<float>(spread(3))); },
      [&] {
        return FastValue{draw.uniform(0.5, 1), spread(0) * 0x1p-53, 0};
      },
      [&] {
        return FastValue{spread(2), spread(2), 0};
      },  // low parts that are not small
      [&] {
        return FastValue{1, 0, 0x1p-60};
      },  // the radii are attained
      [&] {
        return FastValue{0, 0, 1};
      },
      [&] { return FastValue::exactly(std::ldexp(spread(30), -1040)); },
      [&] { return FastValue::exactly(std::ldexp(spread(30), -530)); },
      [&] { return FastValue::exactly(std::ldexp(spread(8), 505)); }};
  for (const std::size_t length : {1, 16, 150}) {
    for (const auto& kind : kinds) {
      const FastMatrix a = fast_table(draw.integer(1, 10), length, kind);
      checked_product(a, a);
      for (const auto& other : kinds) checked_product(a, fast_table(2, length, other));
    }
  }
  const FastMatrix tall = fast_table(70, 3, kinds[2]);  // more than one task
  checked_product(tall, tall);
}

BOOST_AUTO_TEST_CASE(compensated_products_are_narrow_or_exact_or_claim_nothing) {
  Sampler draw;
  std::vector<double> entries(4000);
  for (double& entry : entries) entry = draw.uniform(-1, 1);
  const FastMatrix doubles(entries, 2000);
  const FastMatrix gram = checked_product(doubles, doubles);
  BOOST_TEST(gram(0, 1).radius < 0x1p-95 * gram(0, 0).high);
  checked_product(doubles, fast_table(1, 2000, [&] { return FastValue{draw.uniform(0, 1), 0x1p-55, 0}; }));

  const FastMatrix signs(std::vector{1.0, 1.0, 1.0, -1.0, 0.1, 0.0}, 2), sparse(Array({0, Rational(1, 3)}, 2));
  BOOST_TEST((checked_product(signs, signs)(0, 1).is_zero() && checked_product(signs, sparse)(2, 0).is_zero()));
  for (const FastValue& bad : {FastValue(), FastValue::exactly(1e200), FastValue{0, 0, HUGE_VAL}}) {
    BOOST_TEST(!checked_product(signs, fast_table(1, 2, [&] { return bad; }))(0, 0).is_finite());
  }
}

BOOST_AUTO_TEST_CASE(a_scaled_matrix_is_exact_only_where_nothing_was_rounded) {
  const std::vector<FastValue> numbers = {{0, 0, 0},         {0.5, 0, 0},         {-0x1p-100, 0, 0},
                                          {0.1, 0, 0},       {1, 0x1p-60, 0},     {2, 0, 0x1p-70},
                                          {1, 0x1p-1074, 0}, {0x1.8p-1000, 0, 0}, {0, 0, 0x1p-70}};
  for (const std::size_t lanes : {1, 4}) {
    for (const FastValue& entry : numbers) {
      FastMatrix matrix = fast_table(numbers.size(), numbers.size(), [&] { return entry; });
      matrix.scale(numbers, numbers, Symmetry::known, lanes);
      for (std::size_t k = 0; k < numbers.size() * numbers.size(); ++k) {
        const std::size_t i = k / numbers.size(), j = k % numbers.size();
        const Ball truth = upper_point(entry) * upper_point(numbers[i]) * upper_point(numbers[j]);
        BOOST_TEST_REQUIRE(matrix(i, j).to_ball().encloses(truth));
      }
      BOOST_TEST(matrix(3, 0).is_zero());
      if (entry.high == 0.1) BOOST_TEST((matrix(1, 1) == FastValue::exactly(0.025)));
    }
  }
}

}  // namespace rmtcert::test
