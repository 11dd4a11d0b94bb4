#include "python/supervised.hpp"

#include <pybind11/pybind11.h>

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

}  // namespace

void run_supervised(const std::function<void()>& work) {
  while (true) {
    raise_pending_signal();
    try {
      const InterruptRelay relay;
      const py::gil_scoped_release unlocked;
      const detail::FloatingPointGuard guard;
      work();
      return;
    } catch (const detail::Interrupted&) {
      const py::gil_scoped_release unlocked;
      std::this_thread::sleep_for(std::chrono::milliseconds(5));  // for the main thread to withdraw its request
    }
  }
}

}  // namespace rmtcert::python
