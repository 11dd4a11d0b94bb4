// The laws' kernels for any processor.
#include "laws/filter/covariance_kernel.hpp"
#include "laws/filter/quartic_kernel.hpp"

namespace rmtcert::detail::fast {

template void run_quartic_kernel<double>(const LawBatch&);
template void run_covariance_kernel<double>(const SpectrumNumbers&, const FastValue&, const LawBatch&);

}  // namespace rmtcert::detail::fast
