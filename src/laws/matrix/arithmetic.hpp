// What the equation's templates need of a complex scalar C: std::complex<double>, or ComplexBall. On balls every
// result is an enclosure. The solver also uses balls as floating-point numbers, by dropping their radii.
#pragma once

#include <cmath>
#include <complex>
#include <optional>
#include <utility>
#include <vector>

#include "numeric/ball_matrix.hpp"

namespace rmtcert::detail::matrix {

using Rough = std::complex<double>;

[[nodiscard]] inline bool is_zero(const Rough& x) { return x == 0.0; }
[[nodiscard]] inline bool is_zero(const ComplexBall& x) { return acb_is_zero(x.get()) != 0; }

[[nodiscard]] inline bool has_positive_real_part(const Rough& x) { return x.real() > 0; }
[[nodiscard]] inline bool has_positive_real_part(const ComplexBall& x) { return x.real().is_positive(); }

[[nodiscard]] inline Rough midpoint_of(const Rough& x) { return x; }
[[nodiscard]] inline ComplexBall midpoint_of(const ComplexBall& x) { return x.midpoint(); }

[[nodiscard]] inline Rough real_part(const Rough& x) { return x.real(); }
[[nodiscard]] inline ComplexBall real_part(const ComplexBall& x) { return ComplexBall(x.real()); }

/// i x / 2.
[[nodiscard]] inline Rough half_turned(const Rough& x) { return {-x.imag() / 2, x.real() / 2}; }
[[nodiscard]] inline ComplexBall half_turned(const ComplexBall& x) {
  return ComplexBall(ldexp(-x.imag(), -1), ldexp(x.real(), -1));
}

[[nodiscard]] inline Rough reciprocal_of(const Rough& x) { return std::conj(x) / std::norm(x); }
[[nodiscard]] inline ComplexBall reciprocal_of(const ComplexBall& x) { return x.map(acb_inv); }

/// sum += a b.
inline void add_product(Rough& sum, const Rough& a, const Rough& b) {
  sum += Rough(a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real());
}
inline void add_product(ComplexBall& sum, const ComplexBall& a, const ComplexBall& b) {
  if (is_zero(a) || is_zero(b)) return;
  sum = is_zero(sum) ? a * b : sum + a * b;
}

/// About log2 of the largest magnitude: minus infinity for zero, and plus infinity for what is not finite.
[[nodiscard]] inline double log_size(const Rough& x) {
  const double size = std::abs(x.real()) + std::abs(x.imag());
  return std::isnan(size) ? HUGE_VAL : std::log2(size);
}
[[nodiscard]] inline double log_size(const ComplexBall& x) {
  if (!x.is_finite() || is_zero(x)) return is_zero(x) ? -HUGE_VAL : HUGE_VAL;
  Ball bound;
  mag_struct* const size = arb_radref(bound.get());
  acb_get_mag(size, x.get());
  return fmpz_get_d(&size->exp) + std::log2(static_cast<double>(size->man)) - MAG_BITS;
}

/// Grows with the magnitude. It only chooses pivots.
[[nodiscard]] inline double pivot_merit(const Rough& x) { return std::abs(x.real()) + std::abs(x.imag()); }
[[nodiscard]] inline double pivot_merit(const ComplexBall& x) { return x.is_nonzero() ? log_size(x) : -HUGE_VAL; }

/// A square matrix, row by row.
template <class C>
struct Square {
  std::size_t size = 0;
  std::vector<C> entries;

  explicit Square(std::size_t n = 0) : size(n), entries(n * n) {}
  [[nodiscard]] C& operator()(std::size_t i, std::size_t j) { return entries[i * size + j]; }
  [[nodiscard]] const C& operator()(std::size_t i, std::size_t j) const { return entries[i * size + j]; }
  [[nodiscard]] C& operator()(std::pair<std::size_t, std::size_t> cell) { return (*this)(cell.first, cell.second); }
  [[nodiscard]] const C& operator()(std::pair<std::size_t, std::size_t> cell) const {
    return (*this)(cell.first, cell.second);
  }
};

/// Gauss and Jordan's elimination, in place, from column `k` on. A singular matrix leaves entries that are not finite.
template <class C>
void eliminate(Square<C>& a, std::size_t k = 0) {
  const std::size_t n = a.size;
  if (k == n) return;
  std::size_t best = k;
  for (std::size_t i = k + 1; i < n; ++i) {
    if (!is_zero(a(i, k)) && (is_zero(a(best, k)) || pivot_merit(a(i, k)) > pivot_merit(a(best, k)))) best = i;
  }
  for (std::size_t j = 0; j < n && best != k; ++j) std::swap(a(k, j), a(best, j));
  const C scale = reciprocal_of(a(k, k));
  for (std::size_t j = 0; j < n; ++j) a(k, j) = j == k ? scale : a(k, j) * scale;
  for (std::size_t i = 0; i < n; ++i) {
    if (i == k || is_zero(a(i, k))) continue;
    const C factor = -std::exchange(a(i, k), C());
    for (std::size_t j = 0; j < n; ++j) add_product(a(i, j), factor, a(k, j));
  }
  eliminate(a, k + 1);
  for (std::size_t i = 0; i < n && best != k; ++i) std::swap(a(i, k), a(i, best));
}

inline void invert(Square<Rough>& a) { eliminate(a); }

/// On return the entries are all finite only if every matrix in the balls is invertible.
void invert(Square<ComplexBall>& a);

}  // namespace rmtcert::detail::matrix
