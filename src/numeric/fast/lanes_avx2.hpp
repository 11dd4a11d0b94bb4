// Four doubles at once. Only files named *_avx2.cpp include this, and they are compiled for AVX2 and FMA. They must
// instantiate nothing but templates on this type, or the linker could hand their code to a processor without those.
#pragma once

#include <immintrin.h>

#include "numeric/fast/lanes.hpp"

namespace rmtcert::detail::fast {

struct Avx2Mask {
  __m256d bits;
};

RMTCERT_INLINE Avx2Mask operator&&(Avx2Mask a, Avx2Mask b) { return {_mm256_and_pd(a.bits, b.bits)}; }
RMTCERT_INLINE Avx2Mask operator||(Avx2Mask a, Avx2Mask b) { return {_mm256_or_pd(a.bits, b.bits)}; }
RMTCERT_INLINE Avx2Mask operator!(Avx2Mask a) {
  return {_mm256_xor_pd(a.bits, _mm256_castsi256_pd(_mm256_set1_epi64x(-1)))};
}
RMTCERT_INLINE bool any(Avx2Mask a) { return _mm256_movemask_pd(a.bits) != 0; }

struct Avx2Lanes {
  using V = Avx2Lanes;
  __m256d v;

  Avx2Lanes() = default;
  RMTCERT_INLINE Avx2Lanes(__m256d lanes) : v(lanes) {}
  RMTCERT_INLINE Avx2Lanes(double x) : v(_mm256_set1_pd(x)) {}
  RMTCERT_INLINE Avx2Lanes(double a, double b, double c, double d) : v(_mm256_setr_pd(a, b, c, d)) {}

  RMTCERT_INLINE static V load(const double* four) { return _mm256_loadu_pd(four); }
  [[nodiscard]] RMTCERT_INLINE V with_halves_swapped() const { return _mm256_permute2f128_pd(v, v, 1); }
  [[nodiscard]] RMTCERT_INLINE V with_neighbours_swapped() const { return _mm256_permute_pd(v, 0b0101); }

  RMTCERT_INLINE friend V operator+(V a, V b) { return a.v + b.v; }
  RMTCERT_INLINE friend V operator-(V a, V b) { return a.v - b.v; }
  RMTCERT_INLINE friend V operator*(V a, V b) { return a.v * b.v; }
  RMTCERT_INLINE friend V operator/(V a, V b) { return a.v / b.v; }
  RMTCERT_INLINE friend V operator-(V a) { return -a.v; }
  RMTCERT_INLINE friend V abs(V a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a.v); }
  RMTCERT_INLINE friend V fma(V a, V b, V c) { return _mm256_fmadd_pd(a.v, b.v, c.v); }
  RMTCERT_INLINE friend V sqrt(V a) { return _mm256_sqrt_pd(a.v); }

  RMTCERT_INLINE friend Avx2Mask operator<(V a, V b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_LT_OQ)}; }
  RMTCERT_INLINE friend Avx2Mask operator>(V a, V b) { return b < a; }
  RMTCERT_INLINE friend Avx2Mask operator==(V a, V b) { return {_mm256_cmp_pd(a.v, b.v, _CMP_EQ_OQ)}; }

  RMTCERT_INLINE friend V blend(Avx2Mask condition, V a, V b) { return _mm256_blendv_pd(b.v, a.v, condition.bits); }
  RMTCERT_INLINE friend double lane(V a, std::size_t index) { return a.v[index]; }
  template <class F>
  RMTCERT_INLINE friend V componentwise(F f, V a, V b) {
    return f(a, b);
  }
};

}  // namespace rmtcert::detail::fast
