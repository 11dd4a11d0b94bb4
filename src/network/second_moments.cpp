#include "network/second_moments.hpp"

#include <algorithm>

#include "numeric/parallel.hpp"

namespace rmtcert::detail::network {
namespace {

/// A product of slices blurs every entry alike, so those that may be zero are formed again term by term.
BallMatrix product_of_rows(const BallMatrix& a, const BallMatrix& b, int bits, Symmetry symmetry) {
  BallMatrix product = inner_products(a, b, bits, symmetry);
  parallel_for(product.rows(), [&](std::size_t i) {
    for (std::size_t j = 0; j < product.columns(); ++j) {
      arb_ptr entry = product(i, j);
      if (arb_is_finite(entry) == 0 || arb_is_exact(entry) != 0 || arb_contains_zero(entry) == 0) continue;
      arb_dot(entry, nullptr, 0, a(i, 0), 1, b(j, 0), 1, static_cast<slong>(a.columns()), bits);
    }
  });
  return product;
}

FastMatrix product_of_rows(const FastMatrix& a, const FastMatrix& b, Symmetry symmetry) {
  const Lines left = a.each_row(), other = b.each_row();
  const Lines& right = &a == &b ? left : other;
  FastMatrix product = FastMatrix::inner_products(left, right, symmetry);
  product.find_exact_products(left, right);
  return product;
}

void scale_balls(BallMatrix& moments, const std::vector<Ball>& rows, const std::vector<Ball>& columns) {
  const bool is_symmetric = &rows == &columns;
  parallel_for(moments.rows(), [&](std::size_t i) {
    for (std::size_t j = 0; j < (is_symmetric ? i + 1 : moments.columns()); ++j) {
      arb_ptr entry = moments(i, j);
      if (!rows.empty()) arb_mul(entry, entry, rows[i].get(), moments.bits());
      if (!columns.empty()) arb_mul(entry, entry, columns[j].get(), moments.bits());
      if (is_symmetric) arb_set(moments(j, i), entry);
    }
  });
}

/// All ones if there are none.
std::vector<FastValue> fast_factors(const std::vector<Ball>& factors, std::size_t count) {
  std::vector<FastValue> values(count, FastValue::exactly(1));
  std::ranges::transform(factors, values.begin(), [](const Ball& factor) { return FastValue::of(factor); });
  return values;
}

}  // namespace

LayerMatrix::LayerMatrix(const Array& array, Arithmetic arithmetic)
    : LayerMatrix(arithmetic.is_fast ? LayerMatrix(FastMatrix(array)) : BallMatrix(array, arithmetic.bits)) {}

std::size_t LayerMatrix::rows() const { return fast() != nullptr ? fast()->rows() : balls().rows(); }
std::size_t LayerMatrix::columns() const { return fast() != nullptr ? fast()->columns() : balls().columns(); }

Ball LayerMatrix::ball(std::size_t row, std::size_t column) const {
  return fast() != nullptr ? (*fast())(row, column).to_ball() : balls().ball(row, column);
}

std::vector<Ball> LayerMatrix::diagonal() const {
  std::vector<Ball> entries(std::min(rows(), columns()));
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = ball(i, i);
  return entries;
}

void LayerMatrix::make_fast() {
  if (fast() == nullptr) entries_ = FastMatrix(balls());
}

LayerMatrix LayerMatrix::times_rows(const LayerMatrix& other, int bits, Symmetry symmetry) const {
  if (fast() == nullptr) return product_of_rows(balls(), other.balls(), bits, symmetry);
  return product_of_rows(*fast(), std::get<FastMatrix>(other.entries_), symmetry);
}

std::vector<Ball> LayerMatrix::times(const std::vector<Ball>& column) const {
  if (fast() == nullptr) return (balls() * BallMatrix::of(column)).entries();
  const FastMatrix row(BallMatrix::of(column, column.size()));
  return product_of_rows(*fast(), row, Symmetry::unknown).to_balls().entries();
}

LayerMatrix LayerMatrix::transposed() const {
  if (fast() == nullptr) return balls().transposed();
  FastMatrix result(columns(), rows());
  for (std::size_t i = 0; i < result.rows(); ++i) {
    for (std::size_t j = 0; j < result.columns(); ++j) result.set(i, j, (*fast())(j, i));
  }
  return result;
}

void LayerMatrix::scale_and_shift(const std::vector<Ball>& rows, const std::vector<Ball>& columns,
                                  const std::vector<Ball>& diagonal) {
  if (BallMatrix* const precise = std::get_if<BallMatrix>(&entries_)) {
    scale_balls(*precise, rows, columns);
    for (std::size_t i = 0; i < diagonal.size(); ++i)
      arb_add((*precise)(i, i), (*precise)(i, i), diagonal[i].get(), precise->bits());
    return;
  }
  auto& quick = std::get<FastMatrix>(entries_);
  quick.scale(fast_factors(rows, quick.rows()), fast_factors(columns, quick.columns()),
              &rows == &columns ? Symmetry::known : Symmetry::unknown);
  for (std::size_t i = 0; i < diagonal.size(); ++i) quick.set(i, i, FastValue::of(ball(i, i) + diagonal[i]));
}

SecondMoments input_moments(const std::optional<Array>& covariance, int bits) {
  if (!covariance) return std::nullopt;
  const BallMatrix given(*covariance, bits);
  return (given + given.transposed()) * Ball(Rational(1, 2), bits);
}

Ball pair_with(const SecondMoments& moments, const Array& c, int bits) {
  Ball sum = Ball::zero(bits);
  for (std::size_t i = 0; i < c.rows(); ++i) {
    if (!moments) sum += c.enclose(i * c.columns() + i, bits);
    for (std::size_t j = 0; moments && j < c.columns(); ++j) {
      arb_addmul(sum.get(), c.enclose(i * c.columns() + j, bits).get(), moments->ball(i, j).get(), bits);
    }
  }
  return sum;
}

LayerMatrix transformed(SecondMoments moments, const LayerMatrix* left, const LayerMatrix* right, int bits) {
  const Symmetry symmetry = left == right ? Symmetry::known : Symmetry::unknown;
  if (!moments) return left->times_rows(*right, bits, symmetry);
  if (right == nullptr) return left->times_rows(moments->transposed(), bits);
  if (left == nullptr) return moments->times_rows(*right, bits);
  moments = right->times_rows(*moments, bits);
  return left->times_rows(*moments, bits, symmetry);
}

}  // namespace rmtcert::detail::network
