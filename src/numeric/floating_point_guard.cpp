#include "numeric/floating_point_guard.hpp"

#include <stdexcept>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "rmtcert/numeric/config.hpp"

namespace rmtcert::detail {
namespace {

/// True only if the environment is the default. Saving and restoring it costs more than a small proof.
bool is_default_environment() {
#ifdef __x86_64__
  constexpr unsigned status_flags = 0x3f;
  constexpr unsigned default_control = 0x1f80;
  return (_mm_getcsr() & ~status_flags) == default_control && std::fegetround() == FE_TONEAREST;
#else
  return false;
#endif
}

/// FLINT and MPFR keep caches for each thread, and free them only on request. Every thread that computes holds a
/// guard at some time, so that is where the request is arranged.
struct ThreadCaches {
  ~ThreadCaches() { flint_cleanup(); }
};

}  // namespace

// These stay out of line, so that the compiler cannot move arithmetic across them.

[[gnu::noinline]] FloatingPointGuard::FloatingPointGuard() {
  thread_local const ThreadCaches caches;
  if (is_default_environment()) return;
  changed_ = true;
  if (std::fegetenv(&saved_) != 0 || std::fesetenv(FE_DFL_ENV) != 0) {
    throw std::runtime_error("the floating-point environment cannot be set to its default");
  }
}

[[gnu::noinline]] FloatingPointGuard::~FloatingPointGuard() {
  if (changed_) std::fesetenv(&saved_);
}

}  // namespace rmtcert::detail
