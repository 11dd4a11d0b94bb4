// How BLAS and LAPACK are kept to one thread a call, and how a long call is left behind.
#pragma once

#include <functional>
#include <mutex>
#include <string_view>

namespace rmtcert::detail {

/// Held by the calling thread around every call. OpenBLAS has three builds: the one with its own threads is told to
/// use one, the one with OpenMP is told so through OpenMP, and the serial one, whose buffers have no lock, is entered
/// by one thread at a time. So is any of them when memory is short; std::bad_alloc is thrown if one call would not fit.
class BlasCall {
 public:
  BlasCall();
  BlasCall(const BlasCall&) = delete;
  BlasCall& operator=(const BlasCall&) = delete;
  ~BlasCall();

 private:
  std::unique_lock<std::timed_mutex> turn_;
  int saved_openmp_threads_ = 0;
};

/// Runs `work`, which must own all that it touches, on another thread, and shows `task` meanwhile. An interrupt ends
/// the wait. The work then runs to its end unobserved, and a normal exit of the program waits for it.
void run_abandonable(std::string_view task, std::function<void()> work);

}  // namespace rmtcert::detail
