#include "network/second_moments.hpp"

#include "numeric/parallel.hpp"

namespace rmtcert::detail::network {
namespace {

/// a b^T. The fast product blurs every entry alike, so those that may be zero are formed again term by term: sparse or
/// orthogonal weights then give exact zeros.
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

}  // namespace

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
      arb_addmul(sum.get(), c.enclose(i * c.columns() + j, bits).get(), (*moments)(i, j), bits);
    }
  }
  return sum;
}

BallMatrix transformed(const SecondMoments& moments, const BallMatrix* left, const BallMatrix* right, int bits) {
  const Symmetry symmetry = left == right ? Symmetry::known : Symmetry::unknown;
  if (!moments) return product_of_rows(*left, *right, bits, symmetry);
  if (right == nullptr) return product_of_rows(*left, moments->transposed(), bits, Symmetry::unknown);
  if (left == nullptr) return product_of_rows(*moments, *right, bits, Symmetry::unknown);
  return product_of_rows(*left, product_of_rows(*right, *moments, bits, Symmetry::unknown), bits, symmetry);
}

void scale_and_shift(BallMatrix& moments, const std::vector<Ball>& rows, const std::vector<Ball>& columns,
                     const std::vector<Ball>& diagonal) {
  const bool is_symmetric = &rows == &columns;
  const int bits = moments.bits();
  parallel_for(moments.rows(), [&](std::size_t i) {
    for (std::size_t j = 0; j < (is_symmetric ? i + 1 : moments.columns()); ++j) {
      arb_ptr entry = moments(i, j);
      if (!rows.empty()) arb_mul(entry, entry, rows[i].get(), bits);
      if (!columns.empty()) arb_mul(entry, entry, columns[j].get(), bits);
      if (i == j && !diagonal.empty()) arb_add(entry, entry, diagonal[i].get(), bits);
      if (is_symmetric) arb_set(moments(j, i), entry);
    }
  });
}

}  // namespace rmtcert::detail::network
