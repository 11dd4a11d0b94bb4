// Work on all threads whose results are used in order.
#pragma once

#include <cstddef>
#include <functional>

namespace rmtcert::detail {

/// Calls prepare(0), ..., prepare(count - 1) on all threads, and the steps that they return one at a time, in order.
/// Only a few steps wait at once, and each tends to run on the thread whose cache holds its data. As in
/// parallel_for, all run under a FloatingPointGuard, and the first exception in that order is passed on.
void run_pipeline(std::size_t count, const std::function<std::function<void()>(std::size_t)>& prepare);

}  // namespace rmtcert::detail
