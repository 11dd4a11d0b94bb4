#ifdef __x86_64__
#include "numeric/fast/lanes_avx2.hpp"
#include "numeric/fast/round_all.hpp"
#include "numeric/fast/series_kernel.hpp"

namespace rmtcert::detail::fast {

template bool round_all<Avx2Lanes>(const FastValue*, std::size_t, double*);
template void convolve<Avx2Lanes>(const Factors&, std::size_t, std::size_t, FastValue*);
template void add_power_sums<Avx2Lanes>(const PowerBlock&, double, FastValue*, std::size_t);

}  // namespace rmtcert::detail::fast
#endif
