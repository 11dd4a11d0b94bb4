#include "rmtcert/numeric/version.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/version.h>

#include <Eigen/Core>
#include <boost/version.hpp>

#include "rmtcert/numeric/ball.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): LAPACK's name
extern "C" void ilaver_(int* major, int* minor, int* patch);

namespace rmtcert {

std::string_view version() { return RMTCERT_VERSION; }

std::vector<std::pair<std::string, std::string>> library_versions() {
  int major = 0;
  int minor = 0;
  int patch = 0;
  ilaver_(&major, &minor, &patch);
  return {
#ifdef __clang__
    {"clang", fmt::format("{}.{}.{}", __clang_major__, __clang_minor__, __clang_patchlevel__)},
#else
    {"g++", __VERSION__},
#endif
#if __FLINT_RELEASE < 30000
        {"Arb", arb_version},
#endif
        {"FLINT", static_cast<const char*>(flint_version)}, {"MPFR", mpfr_get_version()}, {"GMP", gmp_version},
        {"Boost", fmt::format("{}.{}", BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000)},
        {"Eigen", fmt::format("{}.{}.{}", EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION)},
        {"LAPACK", fmt::format("{}.{}.{}", major, minor, patch)}, {"oneTBB", TBB_runtime_version()},
  };
}

}  // namespace rmtcert
