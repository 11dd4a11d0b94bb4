// Complex numbers over R, which is a vector of doubles, a RoughBall or a FastBall. Over balls they are rectangles, so
// that a small imaginary part keeps its own digits.
#pragma once

#include "numeric/fast/fast_ball.hpp"

namespace rmtcert::detail::fast {

template <class R>
struct Planar {
  R re;
  R im;

  [[nodiscard]] RMTCERT_INLINE const R& real() const { return re; }
  [[nodiscard]] RMTCERT_INLINE const R& imag() const { return im; }

  RMTCERT_INLINE friend Planar operator-(const Planar& a) { return {-a.re, -a.im}; }
  RMTCERT_INLINE friend Planar operator+(const Planar& a, const Planar& b) { return {a.re + b.re, a.im + b.im}; }
  RMTCERT_INLINE friend Planar operator+(const Planar& a, const R& b) { return {a.re + b, a.im}; }
  RMTCERT_INLINE friend Planar operator+(const R& a, const Planar& b) { return b + a; }
  RMTCERT_INLINE friend Planar operator-(const Planar& a, const Planar& b) { return {a.re - b.re, a.im - b.im}; }
  RMTCERT_INLINE friend Planar operator-(const Planar& a, const R& b) { return {a.re - b, a.im}; }
  RMTCERT_INLINE friend Planar operator-(const R& a, const Planar& b) { return {a - b.re, -b.im}; }
  RMTCERT_INLINE friend Planar operator*(const Planar& a, const Planar& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  RMTCERT_INLINE friend Planar operator*(const Planar& a, const R& b) { return {a.re * b, a.im * b}; }
  RMTCERT_INLINE friend Planar operator*(const R& a, const Planar& b) { return b * a; }
  RMTCERT_INLINE friend Planar operator/(const R& a, const Planar& b) { return Planar{b.re, -b.im} * (a / norm(b)); }
  RMTCERT_INLINE friend Planar operator/(const Planar& a, const Planar& b) { return a * (R(1.0) / b); }
  /// The square of the modulus.
  RMTCERT_INLINE friend R norm(const Planar& a) { return a.re * a.re + a.im * a.im; }

  template <class F>
  RMTCERT_INLINE friend Planar componentwise(F f, const Planar& a, const Planar& b) {
    return {componentwise(f, a.re, b.re), componentwise(f, a.im, b.im)};
  }
};

template <class V>
RMTCERT_INLINE Planar<RoughBall<V>> rough(const Planar<FastBall<V>>& a) {
  return {rough(a.re), rough(a.im)};
}

/// The real type under a real or a complex one.
template <class T>
struct RealPart {
  using Type = T;
};
template <class R>
struct RealPart<Planar<R>> {
  using Type = R;
};
template <class T>
using RealOf = typename RealPart<T>::Type;

}  // namespace rmtcert::detail::fast
