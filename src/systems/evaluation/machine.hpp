// Runs a tape over any scalar: double, Interval, Ball, Analytic, Asymptote or Exact.
#pragma once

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

/// What one evaluation is asked for, and what it meets on the way.
struct Effort {
  /// Integrals aim at this many bits, less what the widths of their arguments make pointless.
  int goal = 0;
  /// About the nanoseconds spent, counted in steps so that limits on it give the same result on every machine.
  long work = 0;
  bool shows_progress = false;
  /// An expectation that could not be bounded, though its arguments were.
  std::optional<Place> failed_integral;

  // For intervals, outside expectations.
  /// Some step is defined at no point.
  bool is_undefined = false;
  /// Where a divisor takes both signs, only one is followed: the k-th such is positive if bit k of `pole_sides` is
  /// set. After `followed_poles` of them, both are.
  unsigned pole_sides = 0;
  int followed_poles = 0;
  int poles = 0;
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
  void reduce(const Loop& loop);
  std::vector<T> sum(const Loop& loop, std::size_t begin, std::size_t end);

  std::span<const T> unknowns_;
};

// The expectations of a loop's bodies, over each scalar that needs a quadrature.
[[nodiscard]] std::vector<double> integrate(Machine<double>& machine, const Loop& loop);
[[nodiscard]] std::vector<Interval> integrate(Machine<Interval>& machine, const Loop& loop);
[[nodiscard]] std::vector<Ball> integrate(Machine<Ball>& machine, const Loop& loop);
[[nodiscard]] std::vector<Analytic> integrate(Machine<Analytic>& machine, const Loop& loop);

}  // namespace rmtcert::detail::systems
