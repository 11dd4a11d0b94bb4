#include "numeric/rough_product.hpp"

#include "numeric/lapack.hpp"

namespace rmtcert::detail {
namespace {

/// Magnitudes stay below this, and radii above its reciprocal. So nothing overflows, and a product of two radii is a
/// normal number that exceeds all that underflow can cost.
constexpr double product_range = 0x1p400;
/// Covers the rounding of a bound, which is a sum of at most a million positive terms.
constexpr double bound_margin = 1 + 0x1p-30;

/// Each entry is within `radius` of re + i im, whose modulus is at most `size`.
struct SplitMatrix {
  DoubleMatrix re;
  DoubleMatrix im;
  DoubleMatrix size;
  DoubleMatrix radius;
};

std::optional<SplitMatrix> split_in_doubles(const ComplexBallMatrix& a) {
  const DoubleMatrix shape(a.rows(), a.columns());
  SplitMatrix parts{shape, shape, shape, shape};
  for (Eigen::Index k = 0; k < shape.size(); ++k) {
    const acb_struct& entry = a.get()->entries[k];
    parts.re(k) = arf_get_d(arb_midref(&entry.real), ARF_RND_NEAR);
    parts.im(k) = arf_get_d(arb_midref(&entry.imag), ARF_RND_NEAR);
    parts.size(k) = std::abs(parts.re(k)) + std::abs(parts.im(k)) + 1 / product_range;
    parts.radius(k) = mag_get_d(arb_radref(&entry.real)) + mag_get_d(arb_radref(&entry.imag)) +
                      0x1p-52 * parts.size(k) + 1 / product_range;
    if (!(parts.size(k) + parts.radius(k) < product_range)) return std::nullopt;
  }
  return parts;
}

}  // namespace

std::optional<ComplexBallMatrix> rough_product(const ComplexBallMatrix& a, const ComplexBallMatrix& b) {
  const std::optional<SplitMatrix> x = split_in_doubles(a);
  const std::optional<SplitMatrix> y = split_in_doubles(b);
  if (!x || !y) return std::nullopt;
  const DoubleMatrix re = multiply(x->re, y->re) - multiply(x->im, y->im);
  const DoubleMatrix im = multiply(x->re, y->im) + multiply(x->im, y->re);
  const double rounding = static_cast<double>(2 * a.columns() + 2) * 0x1p-52;
  const DoubleMatrix radius =
      multiply(x->size + x->radius, y->radius + rounding * y->size) + multiply(x->radius, y->size);

  ComplexBallMatrix product(a.rows(), b.columns());
  for (Eigen::Index k = 0; k < re.size(); ++k) {
    acb_struct& entry = product.get()->entries[k];
    acb_set_d_d(&entry, re(k), im(k));
    mag_set_d(arb_radref(&entry.real), radius(k) * bound_margin);
    mag_set(arb_radref(&entry.imag), arb_radref(&entry.real));
  }
  return product;
}

}  // namespace rmtcert::detail
