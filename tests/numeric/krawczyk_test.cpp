#include "numeric/krawczyk.hpp"

#include <boost/test/unit_test.hpp>

namespace rmtcert::detail {
namespace {

constexpr int krawczyk_bits = 128;

/// x^2 + y^2 = r and x = y, with the zeros x = y = +-sqrt(r / 2).
template <class B>
struct CircleAndLine {
  B r;

  [[nodiscard]] std::vector<B> value(const std::vector<B>& u) const {
    return {u[0] * u[0] + u[1] * u[1] - r, u[0] - u[1]};
  }
  [[nodiscard]] static MatrixOf<B> slopes(const std::vector<B>& u) {
    return MatrixOf<B>::of({2 * u[0], 2 * u[1], 1, -1}, 2);
  }

  [[nodiscard]] std::optional<ZeroCertificate<B>> certify_from(std::vector<B> u, int steps) const {
    for (int step = 0; step < steps; ++step) u = newton_point(u, value(u), *slopes(u).approximate_inverse());
    return certify_zero(u, value(u), *slopes(u).approximate_inverse(), slopes);
  }
};

Zeros zeros_in_square(const Rational& r, const Rational& middle, const Rational& radius) {
  const CircleAndLine<Ball> f{Ball(r, krawczyk_bits)};
  const std::vector centre(2, Ball(middle, krawczyk_bits).midpoint());
  const std::vector box(2, centre[0].widened(Ball(radius, krawczyk_bits)));
  return krawczyk_test(box, centre, f.value(centre), f.slopes(box), *f.slopes(centre).approximate_inverse()).zeros;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(krawczyk)

BOOST_AUTO_TEST_CASE(a_box_is_proved_to_hold_one_zero_or_none) {
  BOOST_TEST((zeros_in_square(2, 1.01_q, 0.1_q) == Zeros::one));
  BOOST_TEST((zeros_in_square(2, 1.5_q, 0.1_q) == Zeros::none));
  BOOST_TEST((zeros_in_square(2, 0.5_q, 2) == Zeros::unknown));          // two zeros
  BOOST_TEST((zeros_in_square(0, 0.01_q, 0.1_q) == Zeros::unknown));     // a double zero
  BOOST_TEST((zeros_in_square(2, 1.125_q, 0.125_q) == Zeros::unknown));  // a zero on the boundary
}

BOOST_AUTO_TEST_CASE(real_and_complex_zeros_are_enclosed_narrowly) {
  const Ball one(1, krawczyk_bits);
  const Ball root = sqrt(Ball(3, 4 * krawczyk_bits));
  const auto real = CircleAndLine<Ball>{6}.certify_from({one, 2 * one}, 8).value();
  BOOST_TEST((real.zero[1].encloses(root) && real.zero[1].accurate_bits() > 120));

  const auto complex = CircleAndLine<ComplexBall>{-6}.certify_from(std::vector(2, ComplexBall(one, one)), 12).value();
  BOOST_TEST((complex.zero[0].encloses(ComplexBall(0, root)) && complex.zero[0].accurate_bits() > 120));
}

BOOST_AUTO_TEST_CASE(a_zero_at_the_origin_is_certified) {
  const std::vector origin(1, Ball::zero(krawczyk_bits));
  const auto slopes = [](const std::vector<Ball>& box) { return BallMatrix::of({1 + 2 * box[0]}); };
  BOOST_TEST(certify_zero(origin, origin, BallMatrix::of({1}), slopes).value().zero[0].contains(0));
}

BOOST_AUTO_TEST_CASE(nothing_is_claimed_without_the_hypotheses) {
  const std::vector<Ball> zero{0};
  const BallMatrix one = BallMatrix::of({1});
  const std::vector box{zero[0].widened(1)};
  BOOST_TEST((krawczyk_test(box, zero, zero, BallMatrix::of({Ball::indeterminate()}), BallMatrix(1, 1)).zeros ==
              Zeros::unknown));
  BOOST_TEST((krawczyk_test(box, {5}, {5}, one, one).zeros == Zeros::unknown));  // the centre is outside
  BOOST_TEST((krawczyk_test(box, zero, zero, one, BallMatrix(1, 1)).zeros == Zeros::unknown));
  BOOST_TEST(!CircleAndLine<Ball>{-6}.certify_from(std::vector(2, Ball(1, krawczyk_bits)), 0).has_value());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::detail
