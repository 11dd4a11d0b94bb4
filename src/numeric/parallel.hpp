// Loops over oneTBB, whose headers stay out of ours.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace rmtcert::detail {

/// Calls body(0), ..., body(count - 1) on all threads, each under a FloatingPointGuard. If some throw, the
/// exception of the lowest index is passed on. It is safe to call with a lock held.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// Limits the threads of parallel_for while the returned object lives.
[[nodiscard]] std::shared_ptr<void> limit_threads(std::size_t count);

}  // namespace rmtcert::detail
