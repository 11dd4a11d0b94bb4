// The filter's kernel on four points at once. This file alone is compiled for AVX2 and FMA. Everything that it
// instantiates has a local type, so that the linker cannot hand its code to a processor without them.
#ifdef RMTCERT_HAS_AVX2_KERNEL
#include <immintrin.h>

#include "laws/quartic/filter_kernel.hpp"

namespace rmtcert::detail {
namespace {

struct Lanes {
  __m256d v;

  Lanes() = default;
  Lanes(__m256d lanes) : v(lanes) {}
  Lanes(double x) : v(_mm256_set1_pd(x)) {}
};

inline Lanes operator+(Lanes a, Lanes b) { return a.v + b.v; }
inline Lanes operator-(Lanes a, Lanes b) { return a.v - b.v; }
inline Lanes operator*(Lanes a, Lanes b) { return a.v * b.v; }
inline Lanes operator/(Lanes a, Lanes b) { return a.v / b.v; }
inline Lanes operator-(Lanes a) { return -a.v; }
inline Lanes abs(Lanes a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a.v); }
inline Lanes fma(Lanes a, Lanes b, Lanes c) { return _mm256_fmadd_pd(a.v, b.v, c.v); }

// A comparison gives a mask, which is clear where either side is NaN.
inline Lanes operator<(Lanes a, Lanes b) { return _mm256_cmp_pd(a.v, b.v, _CMP_LT_OQ); }
inline Lanes operator>(Lanes a, Lanes b) { return b < a; }
inline Lanes operator==(Lanes a, Lanes b) { return _mm256_cmp_pd(a.v, b.v, _CMP_EQ_OQ); }
inline Lanes operator&(Lanes a, Lanes b) { return _mm256_and_pd(a.v, b.v); }
inline Lanes keep_if(Lanes mask, Lanes x) { return mask & x; }

}  // namespace

void run_vector_kernel(const FilterPolynomial& p, FilterBatch& batch) {
  for (std::size_t i = 0; i < batch.size; i += 4) {
    const Lanes density = FilterKernel<Lanes>::density(p, _mm256_loadu_pd(batch.s + i), _mm256_loadu_pd(batch.real + i),
                                                       _mm256_loadu_pd(batch.imag + i));
    _mm256_storeu_pd(batch.density + i, density.v);
  }
}

}  // namespace rmtcert::detail
#endif
