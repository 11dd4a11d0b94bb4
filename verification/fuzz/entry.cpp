#include <sys/time.h>

#include <csignal>
#include <cstdint>

#include "fuzzer.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

void rmtcert::fuzz::briefly(const std::function<void()>& work) {
  struct Deadline {
    static void set(long microseconds) {
      const itimerval timer{{}, {0, microseconds}};
      ::setitimer(ITIMER_VIRTUAL, &timer, nullptr);  // libFuzzer has the timer of real time
    }
    Deadline() {
      constexpr long allowed = 20'000;  // enough to solve a small system under the sanitizers
      std::signal(SIGVTALRM, [](int) { detail::request_interrupt(); });
      set(allowed);
    }
    ~Deadline() {
      set(0);
      detail::request_interrupt(false);
    }
  };
  try {
    const Deadline deadline;
    work();
  } catch (const detail::Interrupted&) {
    return;
  }
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    rmtcert::fuzz::exercise({reinterpret_cast<const char*>(data), size});
  } catch (const rmtcert::InputError& error) {
    rmtcert::fuzz::require(*error.what() != '\0');
  }
  return 0;
}
