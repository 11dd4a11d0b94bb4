#include "numeric/pipeline.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_pipeline.h>

#include <exception>

#include "numeric/floating_point_guard.hpp"

namespace rmtcert::detail {

void run_pipeline(std::size_t count, const std::function<std::function<void()>(std::size_t)>& prepare) {
  using Step = std::function<void()>;
  using tbb::filter_mode;
  std::size_t next = 0;
  const auto number = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next == count ? count : next++;
  };
  const auto make = [&](std::size_t index) -> Step {
    const FloatingPointGuard guard;
    try {
      return prepare(index);
    } catch (...) {
      return [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
  };
  const auto run = [](const Step& step) {
    const FloatingPointGuard guard;
    step();
  };
  tbb::parallel_pipeline(2 * tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                         tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, number) &
                             tbb::make_filter<std::size_t, Step>(filter_mode::parallel, make) &
                             tbb::make_filter<Step, void>(filter_mode::serial_in_order, run));
}

}  // namespace rmtcert::detail
