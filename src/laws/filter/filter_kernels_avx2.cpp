#ifdef __x86_64__
#include "laws/filter/covariance_kernel.hpp"
#include "laws/filter/quartic_kernel.hpp"
#include "numeric/fast/lanes_avx2.hpp"

namespace rmtcert::detail::fast {

template void run_quartic_kernel<Avx2Lanes>(const LawBatch&);
template void run_covariance_kernel<Avx2Lanes>(const SpectrumNumbers&, const FastValue&, const LawBatch&);

}  // namespace rmtcert::detail::fast
#endif
