#include "python/supervised.hpp"

#include <pthread.h>
#include <pybind11/pybind11.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::python {
namespace {

namespace py = pybind11;

struct sigaction pythons_action {};

void on_interrupt(int signal) {
  detail::request_interrupt();
  pythons_action.sa_handler(signal);
}

bool is_main_thread() {
  const py::object ident = py::module_::import("threading").attr("main_thread")().attr("ident");
  return ident.cast<unsigned long>() == PyThread_get_thread_ident();
}

/// While it lives, SIGINT also interrupts the library, unless the signal is ignored or would end the process.
class InterruptRelay {
 public:
  InterruptRelay() {
    struct sigaction action {};
    if (!is_main_thread() || sigaction(SIGINT, nullptr, &action) != 0) return;
    if ((action.sa_flags & SA_SIGINFO) != 0 || action.sa_handler == SIG_IGN || action.sa_handler == SIG_DFL) return;
    pythons_action = action;
    action.sa_handler = on_interrupt;
    is_installed_ = sigaction(SIGINT, &action, nullptr) == 0;
  }
  InterruptRelay(const InterruptRelay&) = delete;
  InterruptRelay& operator=(const InterruptRelay&) = delete;
  ~InterruptRelay() {
    if (!is_installed_) return;
    sigaction(SIGINT, &pythons_action, nullptr);
    detail::request_interrupt(false);
  }

 private:
  bool is_installed_ = false;
};

void raise_pending_signal() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

constexpr std::chrono::milliseconds poll_interval(5);
std::atomic<int> running_calls = 0;
/// A child of fork has none of its parent's other threads.
[[maybe_unused]] const int fork_handler = pthread_atfork(nullptr, nullptr, [] { running_calls = 0; });

/// Once the interpreter is ending, it ends any other thread that asks for its lock, by unwinding that thread's stack.
/// The frames above hold Python objects, which must not be released without the lock, so the thread waits here instead.
void take_lock(PyThreadState* state) {
  struct Trap {
    bool is_set = true;
    ~Trap() {
      while (is_set) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } trap;
  PyEval_RestoreThread(state);
  trap.is_set = false;
}

void run_unlocked(const std::function<void()>& work) {
  std::exception_ptr failure;
  ++running_calls;
  PyThreadState* state = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  --running_calls;
  take_lock(state);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

void run_supervised(const std::function<void()>& work) {
  while (true) {
    raise_pending_signal();
    try {
      const InterruptRelay relay;
      const detail::FloatingPointGuard guard;
      run_unlocked(work);
      return;
    } catch (const detail::Interrupted&) {
      run_unlocked([] { std::this_thread::sleep_for(poll_interval); });  // for the main thread to withdraw its request
    }
  }
}

void end_all_calls() {
  detail::request_interrupt();
  while (running_calls > 0) std::this_thread::sleep_for(poll_interval);
}

}  // namespace rmtcert::python
