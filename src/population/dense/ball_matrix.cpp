#include "population/dense/ball_matrix.hpp"

#include <bit>
#include <limits>

namespace rmtcert::detail {

Ball BallMatrix::ball(std::size_t row, std::size_t column, int bits) const {
  Ball entry = Ball::zero(bits);
  arb_set(entry.get(), (*this)(row, column));
  return entry;
}

BallMatrix BallMatrix::transposed() const {
  BallMatrix result(columns(), rows());
  arb_mat_transpose(result.get(), get());
  return result;
}

Ball BallMatrix::norm_bound() const {
  Ball bound;
  arb_mat_bound_frobenius_norm(arb_radref(bound.get()), get());
  return ball_of(arb_radref(bound.get()));
}

bool BallMatrix::has_bits(int bits) const {
  Ball largest;
  Ball widest;
  for (std::size_t i = 0; i < rows(); ++i) {
    for (std::size_t j = 0; j < columns(); ++j) {
      arb_srcptr entry = (*this)(i, j);
      if (arb_is_finite(entry) == 0) return false;
      if (arf_cmpabs(arb_midref(entry), arb_midref(largest.get())) > 0)
        arf_abs(arb_midref(largest.get()), arb_midref(entry));
      mag_max(arb_radref(widest.get()), arb_radref(widest.get()), arb_radref(entry));
    }
  }
  return is_less(largest, ldexp(widest.radius(), bits)) == Truth::no;
}

void BallMatrix::round_to_points(int bits) {
  for (std::size_t i = 0; i < rows(); ++i) {
    for (std::size_t j = 0; j < columns(); ++j) {
      arb_ptr entry = (*this)(i, j);
      arf_set_round(arb_midref(entry), arb_midref(entry), bits, ARF_RND_NEAR);
      mag_zero(arb_radref(entry));
    }
  }
}

Ball ball_of(const mag_struct* bound) {
  Ball ball;
  arf_set_mag(arb_midref(ball.get()), bound);
  return ball;
}

Ball magnitude_bound(const Ball& x) {
  if (!x.is_finite()) return Ball::indeterminate();
  Ball bound;
  arb_get_mag(arb_radref(bound.get()), x.get());
  return ball_of(arb_radref(bound.get()));
}

Ball norm_bound(const std::vector<Ball>& vector) {
  Ball sum;
  for (const Ball& entry : vector) {
    const Ball size = magnitude_bound(entry);
    sum += size * size;
  }
  return magnitude_bound(sqrt(sum));
}

int exact_width(std::size_t length) {
  return (std::numeric_limits<double>::digits - static_cast<int>(std::bit_width(length - 1))) / 2;
}

}  // namespace rmtcert::detail
