#pragma once

#include <cfenv>

namespace rmtcert::detail {

/// Gives this thread IEEE 754's default arithmetic until the scope ends: round to nearest, with subnormals
/// and no traps. Arb's radii and our error bounds assume it, and a caller may have changed it.
class FloatingPointGuard {
 public:
  FloatingPointGuard();
  FloatingPointGuard(const FloatingPointGuard&) = delete;
  FloatingPointGuard& operator=(const FloatingPointGuard&) = delete;
  ~FloatingPointGuard();

 private:
  std::fenv_t saved_{};
  bool changed_ = false;
};

}  // namespace rmtcert::detail
