#ifdef __x86_64__
#include "laws/filter/covariance_kernel.hpp"
#include "laws/filter/quartic_kernel.hpp"
#include "numeric/fast/lanes_avx2.hpp"

namespace rmtcert::detail::fast {

template void run_law_kernel<Avx2Lanes>(const QuarticNumbers&, const LawBatch&);
template void run_law_kernel<Avx2Lanes>(const CovarianceNumbers&, const LawBatch&);

}  // namespace rmtcert::detail::fast
#endif
