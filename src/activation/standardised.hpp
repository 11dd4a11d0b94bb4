// An activation of a Gaussian, as a function of a standard normal: F(t) = f(mean + scale t), made ready for
// quadrature on [-reach, reach].
#pragma once

#include <unordered_map>
#include <vector>

#include "activation/partition.hpp"
#include "expression/evaluator.hpp"

namespace rmtcert::detail::activation {

/// Quadrature works with at most this many bits, which bounds its time.
constexpr int max_quadrature_bits = 7168;

/// Everything holds for every mean and scale in their balls. Each thread needs its own.
class Standardised {
 public:
  /// The scale may be negative, and must exclude zero. Integrals will aim at an error of 2^-goal times `size`.
  Standardised(const ActivationModel& model, const Ball& mean, const Ball& scale, int goal);

  [[nodiscard]] int goal() const { return goal_; }
  [[nodiscard]] int bits() const { return scale_.bits(); }
  /// An estimate of the root mean square of F, used for tolerances alone.
  [[nodiscard]] const Ball& size() const { return size_; }
  [[nodiscard]] const Rational& reach() const { return reach_; }
  /// An upper bound on the root of E[F(N)^2; |N| > beyond]. It is within the tolerance at `reach`, if possible.
  [[nodiscard]] Ball tail_norm(const Rational& beyond) const { return model_.growth.tail_norm(mean_, scale_, beyond); }
  /// The evaluations that one integral may spend.
  [[nodiscard]] long budget() const;
  /// In t, within [-reach, reach].
  [[nodiscard]] const Partition& partition() const { return partition_; }

  [[nodiscard]] Ball operator()(const Ball& t, const Branches& branches = {});
  /// Not finite unless the formula of these branches is analytic on the ball.
  [[nodiscard]] ComplexBall operator()(const ComplexBall& t, const Branches& branches);

 private:
  struct Sample {
    Ball t;
    Branches branches;
    Ball value;
  };

  void sample_size(const Ball& t);
  void choose_reach();
  void cut();

  const ActivationModel& model_;
  int goal_;
  Ball mean_;
  Ball scale_;
  Evaluator<Ball> real_;
  Evaluator<ComplexBall> complex_;
  Ball size_;
  Rational reach_;
  Partition partition_;
  /// By the midpoint of t. Different integrals of one function share most of their nodes.
  std::unordered_map<double, Sample> samples_;
};

/// The standard normal density.
[[nodiscard]] Ball normal_density(const Ball& t);

/// The parts of [-reach, reach] that ascending stretches leave out.
[[nodiscard]] std::vector<Stretch> gaps_between(const std::vector<Stretch>& stretches, const Rational& reach);

}  // namespace rmtcert::detail::activation
