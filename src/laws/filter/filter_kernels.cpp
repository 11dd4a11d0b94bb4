// The laws' kernels for any processor.
#include "laws/filter/covariance_kernel.hpp"
#include "laws/filter/quartic_kernel.hpp"

namespace rmtcert::detail::fast {

template void run_law_kernel<double>(const QuarticNumbers&, const LawBatch&);
template void run_law_kernel<double>(const CovarianceNumbers&, const LawBatch&);

}  // namespace rmtcert::detail::fast
