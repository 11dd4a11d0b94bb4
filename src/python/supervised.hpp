// Runs C++ without the interpreter's lock, and lets Ctrl-C end it.
//
// Python handles a signal only between bytecodes. So, for the length of a call from the main thread, a handler
// in front of Python's also asks the library to stop. That request reaches every thread's computation; one that
// Python then has no exception for, starts again.
#pragma once

#include <functional>
#include <optional>
#include <utility>

namespace rmtcert::python {

/// Call it with the lock held. `work` must not touch Python objects, and must be safe to start again.
void run_supervised(const std::function<void()>& work);

/// For the end of the process: stops the calls that daemon threads are in, before what they use is destroyed.
void end_all_calls();

template <class Work>
auto supervised(Work work) {
  std::optional<decltype(work())> result;
  run_supervised([&] { result.emplace(work()); });
  return std::move(*result);
}

}  // namespace rmtcert::python
