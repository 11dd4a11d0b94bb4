// An activation of a Gaussian, as a function of a standard normal: F(t) = f(mean + scale t), made ready for
// quadrature on [-reach, reach].
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "activation/partition.hpp"
#include "expression/evaluator.hpp"

namespace rmtcert::detail::activation {

/// Quadrature works with at most this many bits, which bounds its time to about a minute.
constexpr int max_quadrature_bits = 7424;
/// Throws BeyondReach if the goal is above that.
void require_quadrature_goal(int goal);

/// Everything holds for every mean and scale in their balls. Each thread needs its own.
class Standardised {
 public:
  static constexpr std::size_t whole_percent = 100;

  /// The scale may be negative, and must exclude zero. Integrals will aim at an error of 2^-goal times `size`, which
  /// is found if it is not given.
  Standardised(const ActivationModel& model, const Ball& mean, const Ball& scale, int goal,
               const std::optional<Ball>& size = std::nullopt);

  [[nodiscard]] int goal() const { return goal_; }
  [[nodiscard]] int bits() const { return scale_.bits(); }
  /// Estimates of the root mean square of F and of the mean of |F|, used for tolerances alone.
  [[nodiscard]] const Ball& size() const { return size_; }
  [[nodiscard]] Ball mass() const;
  [[nodiscard]] const Rational& reach() const { return reach_; }
  /// How much of [-reach, reach] lies below t.
  [[nodiscard]] std::size_t percent_before(const Rational& t) const;
  /// An upper bound on the root of E[F(N)^2; |N| > beyond]. It is within the tolerance at `reach`, if possible.
  [[nodiscard]] Ball tail_norm(const Rational& beyond) const { return model_.growth.tail_norm(mean_, scale_, beyond); }
  /// The evaluations that one integral may spend.
  [[nodiscard]] long budget();
  /// In t, within [-reach, reach].
  [[nodiscard]] const Partition& partition() const { return partition_; }
  /// One stretch covers [-reach, reach].
  [[nodiscard]] bool is_smooth() const;
  /// 1 if F is proved even, -1 if it is proved odd, and else 0.
  [[nodiscard]] int parity() const;
  /// Rounding spoils half the digits of F somewhere, so that more bits may mend a failure.
  [[nodiscard]] bool is_noisy();

  [[nodiscard]] Ball evaluate(const Ball& t, const Branches& branches = {});
  /// The same, for nodes that other integrals will share.
  [[nodiscard]] Ball operator()(const Ball& t, const Branches& branches = {});
  /// Not finite unless the formula of these branches is analytic on the ball.
  [[nodiscard]] ComplexBall operator()(const ComplexBall& t, const Branches& branches);

 private:
  struct KeptValue {
    Ball t;
    Branches branches;
    Ball value;
  };

  void try_size(const Ball& t);
  void find_size();
  void choose_reach();
  void cut();

  const ActivationModel& model_;
  int goal_;
  Ball mean_;
  Ball scale_;
  Evaluator<Ball> real_;
  Evaluator<ComplexBall> complex_;
  Ball size_;  ///< the largest |F(t)| exp(-t^2 / 4) that was seen
  Ball peak_;  ///< the t at which it was
  Rational reach_;
  Partition partition_;
  std::unordered_map<double, KeptValue> kept_;  ///< by the midpoint of t
};

/// The standard normal density.
[[nodiscard]] Ball normal_density(const Ball& t);
/// An upper bound on the roots of P(|N| > beyond) and of E[N^2; |N| > beyond].
[[nodiscard]] Ball normal_tail_norm(const Rational& beyond);

/// The parts of [-reach, reach] that ascending stretches leave out, in pieces that are short enough for one ball.
[[nodiscard]] std::vector<Stretch> gaps_between(const std::vector<Stretch>& stretches, const Rational& reach);

}  // namespace rmtcert::detail::activation
