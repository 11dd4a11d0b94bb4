#include "systems/evaluation/tail.hpp"

#include <numbers>

namespace rmtcert::detail::systems {
namespace {

/// Each try reaches a quarter further, so the last is about 12 times as far as a bounded integrand needs.
constexpr int most_reaches = 12;
constexpr double reach_growth = 1.25;

}  // namespace

std::optional<Tail> bound_tail(const Tape& tape, const Inputs& inputs, Effort& effort, const Loop& loop,
                               const std::vector<Interval>& imports, const std::vector<Ball>& tolerances, int goal) {
  Machine<Asymptote> machine(tape, inputs, effort, Ball::default_bits);
  for (std::size_t k = 0; k < imports.size(); ++k) {
    machine.slots[loop.imports[k]] = Asymptote::constant({imports[k].lower, imports[k].upper});
  }
  const std::vector<Interval> slopes =
      loop.has_inner ? std::vector<Interval>{{-1, 1}} : std::vector<Interval>{{-1, -1}, {1, 1}};
  std::optional<Tail> tail;
  double reach = std::ceil(std::sqrt(2 * std::numbers::ln2 * goal)) + 1;
  for (int attempt = 0; attempt < most_reaches; ++attempt, reach = std::ceil(reach * reach_growth)) {
    std::vector<double> logs(loop.bodies.size(), -infinity);
    for (const Interval& slope : slopes) {
      const std::vector<Asymptote> values = machine.integrand(loop, Asymptote::linear(slope, reach));
      for (std::size_t k = 0; k < logs.size(); ++k) logs[k] = std::max(logs[k], log_tail(values[k], reach));
    }
    if (*std::max_element(logs.begin(), logs.end()) == infinity) continue;
    // The two tails together are 2 / sqrt(2 pi) < 1 times the larger.
    tail = {reach};
    bool is_small = true;
    for (std::size_t k = 0; k < logs.size(); ++k) {
      tail->bounds.push_back(logs[k] == -infinity ? Ball() : exp(Ball::from_double(logs[k], Ball::default_bits)));
      is_small = is_small && is_less(tail->bounds[k], tolerances[k]) == Truth::yes;
    }
    if (is_small) break;
  }

  return tail;
}

}  // namespace rmtcert::detail::systems
