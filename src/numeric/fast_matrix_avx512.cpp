// The products of FastMatrix on eight doubles at once. What lanes_avx2.hpp says of its files holds for this one.
#ifdef __x86_64__
#include <immintrin.h>

#include "numeric/fast_matrix_kernel.hpp"

namespace rmtcert::detail::fast {

#ifdef __AVX512F__
/// Only what a product needs.
struct Avx512Lanes {
  using V = Avx512Lanes;
  __m512d v;

  Avx512Lanes() = default;
  RMTCERT_INLINE Avx512Lanes(__m512d lanes) : v(lanes) {}
  RMTCERT_INLINE Avx512Lanes(double x) : v(_mm512_set1_pd(x)) {}

  RMTCERT_INLINE friend V operator+(V a, V b) { return a.v + b.v; }
  RMTCERT_INLINE friend V operator-(V a, V b) { return a.v - b.v; }
  RMTCERT_INLINE friend V operator*(V a, V b) { return a.v * b.v; }
  RMTCERT_INLINE friend V abs(V a) { return _mm512_abs_pd(a.v); }
  RMTCERT_INLINE friend V fma(V a, V b, V c) { return _mm512_fmadd_pd(a.v, b.v, c.v); }
  RMTCERT_INLINE friend __mmask8 operator<(V a, V b) { return _mm512_cmp_pd_mask(a.v, b.v, _CMP_LT_OQ); }
};

void run_tile_with_avx512(const TileBatch& batch) { run_matrix_kernel<Avx512Lanes>(batch); }
#else
void run_tile_with_avx512(const TileBatch& batch) { run_matrix_kernel<Avx2Lanes>(batch); }
#endif

}  // namespace rmtcert::detail::fast
#endif
