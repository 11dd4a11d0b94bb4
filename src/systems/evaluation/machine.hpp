// Runs a tape over any scalar: double, Interval, Ball, Analytic, Asymptote or Exact.
#pragma once

#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "systems/arithmetic/analytic.hpp"
#include "systems/arithmetic/asymptote.hpp"
#include "systems/arithmetic/exact.hpp"
#include "systems/evaluation/list.hpp"
#include "systems/evaluation/tape.hpp"

namespace rmtcert::detail::systems {

struct Inputs {
  std::vector<Rational> parameters;
  std::vector<std::shared_ptr<const List>> lists;
};

/// Lets a tape be run once for each way to take the first few two-way forks that it meets. Between them the runs cover
/// every point, as a fork is met by each run that agrees on those before it.
class Forks {
 public:
  template <class Run>
  void follow_all(Run run) {
    constexpr int most_forks = 3;
    int most_met = 0;
    for (sides_ = 0; sides_ < 1U << most_met; ++sides_) {
      met_ = 0;
      limit_ = most_forks;
      run();
      limit_ = 0;
      most_met = std::max(most_met, met_);
    }
  }
  /// Whether this run takes the positive side of the next fork. None if it must take both.
  std::optional<bool> next() { return met_ < limit_ ? std::optional(((sides_ >> met_++) & 1U) != 0) : std::nullopt; }

 private:
  unsigned sides_ = 0;
  int met_ = 0;
  int limit_ = 0;
};

/// Ends an evaluation that has passed Effort::most_work.
struct OutOfWork : std::exception {};
constexpr const char* out_of_work = "the limit on work was reached (see --max-boxes)";

/// Runs a task until it is done, or out of work. True if it is done.
template <class Task>
bool within_work(const Task& task) {
  try {
    task();
    return true;
  } catch (const OutOfWork&) {
    return false;
  }
}

/// A rough cost in nanoseconds of a sum or product of balls, and of any other function of one.
[[nodiscard]] long ball_cost(int bits, bool is_special);

/// What one evaluation is asked for, and what it meets on the way.
struct Effort {
  /// Integrals aim at this many bits, less what the widths of their arguments make pointless.
  int goal = 0;
  /// About the nanoseconds spent, counted in steps so that limits on it give the same result on every machine.
  long work = 0;
  long most_work = 0;
  bool shows_progress = false;
  /// An expectation that could not be bounded, though its arguments were.
  std::optional<Place> failed_integral;

  /// For intervals and balls, outside loops: the kinks whose side is not decided.
  Forks kinks;
  // For intervals, outside expectations.
  bool is_undefined = false;  ///< some step is defined at no point
  Forks poles;                ///< the divisors that take both signs

  /// Adds to the work. Throws OutOfWork, or Interrupted.
  void spend(long amount);
  /// Throws OutOfWork unless so much more is allowed.
  void require_room(long amount);
};

template <class T>
struct Machine {
  Machine(const Tape& code, const Inputs& values, Effort& record, int precision)
      : tape(code), inputs(values), effort(record), bits(precision), slots(code.slots) {}

  /// The results of the whole tape.
  std::vector<T> evaluate(std::span<const T> point);
  /// The bodies of an expectation, at this value of its Gaussian.
  std::vector<T> integrand(const Loop& loop, T gaussian);

  /// One condition of an expectation, from its steps other than loops. It is a hint, and is not proved.
  T condition(const Loop& loop, Slot slot, T gaussian);

  const Tape& tape;
  const Inputs& inputs;
  Effort& effort;
  int bits;
  std::vector<T> slots;
  int open_integrals = 0;
  /// A value to stand in a slot, whatever its step computes.
  std::optional<std::pair<Slot, T>> pinned;
  /// For Analytic: the width of the cells in which an inner expectation is cut.
  double cell_width = 0;

 private:
  void run(const std::vector<Step>& steps);
  T compute(const Step& step);
  std::optional<bool> side_taken(const Step& step);
  void reduce(const Loop& loop);
  std::vector<T> sum(const Loop& loop, std::size_t begin, std::size_t end);

  std::span<const T> unknowns_;
  std::map<Slot, std::optional<bool>> kink_sides_;
};

// The expectations of a loop's bodies, over each scalar that needs a quadrature.
[[nodiscard]] std::vector<double> integrate(Machine<double>& machine, const Loop& loop);
[[nodiscard]] std::vector<Interval> integrate(Machine<Interval>& machine, const Loop& loop);
[[nodiscard]] std::vector<Ball> integrate(Machine<Ball>& machine, const Loop& loop);
[[nodiscard]] std::vector<Analytic> integrate(Machine<Analytic>& machine, const Loop& loop);

}  // namespace rmtcert::detail::systems
