#ifdef __x86_64__
#include "numeric/fast/lanes_avx2.hpp"

#include "laws/matrix/lane_kernel.hpp"

template void rmtcert::detail::matrix::run_lane_kernel<rmtcert::detail::fast::Avx2Lanes>(const LaneTask&);
#endif
