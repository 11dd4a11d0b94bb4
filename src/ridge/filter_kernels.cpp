// The ridge kernel for any processor.
#include "ridge/filter_kernel.hpp"

template void rmtcert::detail::fast::run_ridge_kernel<double>(const RidgeBatch&);
template void rmtcert::detail::fast::run_ridge_kernel<double>(const ResolventBatch&);
template void rmtcert::detail::fast::run_ridge_kernel<double>(const SumsBatch&);
template void rmtcert::detail::fast::run_ridge_kernel<double>(const BinBatch&);
