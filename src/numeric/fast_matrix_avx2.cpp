#ifdef __x86_64__
#include "numeric/fast/lanes_avx2.hpp"
#include "numeric/fast_matrix_kernel.hpp"

template void rmtcert::detail::fast::run_matrix_kernel<rmtcert::detail::fast::Avx2Lanes>(const PackBatch&);
template void rmtcert::detail::fast::run_matrix_kernel<rmtcert::detail::fast::Avx2Lanes>(const TileBatch&);
template void rmtcert::detail::fast::run_matrix_kernel<rmtcert::detail::fast::Avx2Lanes>(const ScaleBatch&);
#endif
