// A compiled system with values for its parameters and lists, and the evaluations that solvers ask of it.
#pragma once

#include <memory>

#include "numeric/ball_matrix.hpp"
#include "systems/evaluation/machine.hpp"
#include "systems/language/equations.hpp"

namespace rmtcert::detail::systems {

using Box = std::vector<Ball>;

/// The work that one solution of a system may take by default: about a minute.
constexpr long default_work = 60'000'000'000;

struct Instance {
  std::shared_ptr<const Equations> equations;
  Inputs inputs;

  /// It has integrals or long lists, so that evaluations are counted and digits are not wasted.
  [[nodiscard]] bool is_costly() const;
};

/// Each function takes a goal: the bits that its result should have. Each thread needs its own.
class Evaluation {
 public:
  /// Up to this goal, enclosures are computed in binary64 intervals.
  static constexpr int interval_goal = 52;
  [[nodiscard]] static int bits_for(int goal) { return std::max(goal + guard_bits, Ball::default_bits); }

  /// Once it has done more than `most_work`, every evaluation throws OutOfWork.
  explicit Evaluation(const Instance& given, long most_work = default_work)
      : instance(given), equations(*given.equations), effort{.most_work = most_work} {}

  template <class T>
  [[nodiscard]] std::vector<T> run(const Tape& tape, const std::vector<T>& point, int goal = 0) {
    effort.goal = goal;
    return Machine<T>(tape, instance.inputs, effort, bits_for(goal)).evaluate(point);
  }

  /// A finite result proves that its expression is defined on the whole box, and if it is an equation, continuous.
  [[nodiscard]] std::vector<Ball> enclose(const Tape& tape, const Box& box, int goal);
  /// Holds every slope of F on the box. No entry of a row is finite unless its equation is proved Lipschitz there.
  [[nodiscard]] BallMatrix slopes(const Box& box, int goal) { return slopes(equations.slopes, box, goal); }
  /// The same from a tape of any n functions and their Jacobian.
  [[nodiscard]] BallMatrix slopes(const Tape& tape, const Box& box, int goal);

  const Instance& instance;
  const Equations& equations;
  Effort effort;

 private:
  static constexpr int guard_bits = 16;
};

[[nodiscard]] bool is_finite(std::span<const Ball> box);
[[nodiscard]] bool overlap(const Box& a, const Box& b);
[[nodiscard]] bool encloses(const Box& outer, const Box& inner);
[[nodiscard]] Box as_balls(std::span<const double> numbers, int bits = Ball::default_bits);
[[nodiscard]] std::vector<double> as_doubles(const Box& box);
[[nodiscard]] Box midpoint(const Box& box, int bits);

}  // namespace rmtcert::detail::systems
