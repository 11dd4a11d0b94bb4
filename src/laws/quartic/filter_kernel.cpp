#include "laws/quartic/filter_kernel.hpp"

namespace rmtcert::detail {

void run_portable_kernel(const FilterPolynomial& p, FilterBatch& batch) {
  for (std::size_t i = 0; i < batch.size; ++i) {
    batch.density[i] = FilterKernel<double>::density(p, batch.s[i], batch.real[i], batch.imag[i]);
  }
}

#ifdef RMTCERT_HAS_AVX2_KERNEL
bool has_vector_kernel() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
#else
bool has_vector_kernel() { return false; }
void run_vector_kernel(const FilterPolynomial& p, FilterBatch& batch) { run_portable_kernel(p, batch); }
#endif

}  // namespace rmtcert::detail
