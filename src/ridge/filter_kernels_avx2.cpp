#ifdef __x86_64__
#include "numeric/fast/lanes_avx2.hpp"
#include "ridge/filter_kernel.hpp"

template void rmtcert::detail::fast::run_ridge_kernel<rmtcert::detail::fast::Avx2Lanes>(const RidgeBatch&);
template void rmtcert::detail::fast::run_ridge_kernel<rmtcert::detail::fast::Avx2Lanes>(const ResolventBatch&);
template void rmtcert::detail::fast::run_ridge_kernel<rmtcert::detail::fast::Avx2Lanes>(const SumsBatch&);
template void rmtcert::detail::fast::run_ridge_kernel<rmtcert::detail::fast::Avx2Lanes>(const BinBatch&);
#endif
