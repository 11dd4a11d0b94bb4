// The solver, which is trusted for nothing. It follows the solution down from a great height e, where the equation
// contracts, and from each height tries to land on e = 0. A step is kept only if V = -Im g stays positive definite,
// which one solution alone is; so steps can be long, and one that reaches another root is seen and shortened.
#pragma once

#include <algorithm>

#include "laws/matrix/newton.hpp"

namespace rmtcert::detail::matrix {

template <class C>
class Descent {
 public:
  /// It starts from `start` if that is given, which a descent in another type may have reached.
  Descent(const Equation<C>& equation, const C& z, int bits, std::optional<Waypoint<C>> start)
      : equation_(equation), newton_(equation, bits), bits_(bits), count_(equation.layout->unknown_count) {
    point_ = start ? *std::move(start) : top();
    point_.variables[count_] = z;
    int iterations = 0;
    for (int sweep = 0; !start && sweep < first_sweeps; ++sweep) {
      const std::vector<C> next = equation.image(point_.variables, 0, bits).unknowns;
      std::transform(next.begin(), next.end(), point_.variables.begin(), [](const C& u) { return midpoint_of(u); });
    }
    const Outcome outcome = newton_.settle(point_, iterations);
    if (outcome == Outcome::safe) safe_ = point_;
    is_over_ = !is_kept(outcome);
    floor_ = std::min(point_.level, 0.0) - depth_per_bit * bits;
  }

  /// The next solution at e = 0, from lower down than the last. Empty when this precision reaches no further.
  [[nodiscard]] std::optional<Landing<C>> next(double goal) {
    while (!is_over_) {
      step_down();
      if (is_over_) break;
      std::vector<C> guess = point_.variables;
      for (std::size_t j = 0; j < count_; ++j) guess[j] = midpoint_of(guess[j] - point_.rates[j]);
      if (auto landing = newton_.land(std::move(guess), point_.scales, goal)) return landing;
    }
    return std::nullopt;
  }

  /// The lowest point at which rounding could not have hidden a change of branch.
  [[nodiscard]] const std::optional<Waypoint<C>>& last_safe_point() const { return safe_; }

 private:
  using Outcome = typename Newton<C>::Outcome;
  static constexpr int first_sweeps = 2;
  static constexpr int most_shortfalls = 3;  ///< of precision, before it is left to the next
  static constexpr double first_stride = 3;
  static constexpr double least_stride = 0.2;
  /// No point that this precision can certify needs a height below 2^-(this * bits).
  static constexpr double depth_per_bit = 4;

  /// At twice the root of the norm of eta, each sweep of the equation gains two bits.
  [[nodiscard]] Waypoint<C> top() const {
    double norm = -HUGE_VAL;
    for (std::size_t b = 0; b < equation_.numbers.size(); ++b) {
      const Block& block = equation_.layout->blocks[b];
      std::vector<C> sums(block.nodes.size());
      for (std::size_t k = 0; k < block.links.size() && block.inputs[block.links[k].input] < count_; ++k) {
        sums[block.links[k].cell.first] += power_of_two<C>(log_size(equation_.numbers[b].coefficients[k]), bits_);
      }
      for (const C& sum : sums) norm = std::max(norm, log_size(sum));
    }
    Waypoint<C> point{std::vector<C>(count_ + 2), {}, std::vector<C>(count_, C(1)), {}, 0, first_stride};
    point.level = std::isfinite(norm) ? norm / 2 + 1 : 0;
    point.variables.back() = power_of_two<C>(point.level, bits_);
    return point;
  }

  static bool is_kept(Outcome outcome) { return outcome == Outcome::safe || outcome == Outcome::doubtful; }

  /// Each unknown is taken to be c e^power, or a constant plus that.
  [[nodiscard]] Waypoint<C> predicted(double stride, C& log_ratio) const {
    Waypoint<C> next = point_;
    next.level -= stride;
    next.variables.back() = power_of_two<C>(next.level, bits_);
    log_ratio = logarithm(next.variables.back() / point_.variables.back());
    for (std::size_t j = 0; j < count_; ++j) {
      const C& power = point_.powers[j];
      C& u = next.variables[j];
      const C own_power = point_.rates[j] / u;
      const bool is_pure = log_size(own_power - power) < log_size(power) - 2;
      u = midpoint_of(is_pure ? u * exponential(own_power * log_ratio)
                              : u + point_.rates[j] * (exponential(power * log_ratio) - C(1)) / power);
    }
    return next;
  }

  void step_down() {
    constexpr int easy_iterations = 4;
    constexpr int hard_iterations = 8;
    constexpr double largest_power = 2.5;  // log2; and the least is 2^-that
    for (double stride = std::min(point_.stride, point_.level - floor_);
         stride >= least_stride && ++steps_ < 100 + bits_; stride /= 2.5) {
      C log_ratio;
      Waypoint<C> next = predicted(stride, log_ratio);
      int iterations = 0;
      const Outcome outcome = newton_.settle(next, iterations);
      if (outcome == Outcome::too_few_bits && ++shortfalls_ == most_shortfalls) break;
      if (!is_kept(outcome)) continue;
      for (std::size_t j = 0; j < count_; ++j) {
        const bool is_noise = log_size(next.rates[j]) < next.scales[j] - 0.8 * bits_;
        const C power = midpoint_of(logarithm(next.rates[j] / point_.rates[j]) / log_ratio);
        next.powers[j] = !is_noise && std::abs(log_size(power) + 1) < largest_power ? power : C(1);
      }
      next.stride = stride * (iterations <= easy_iterations ? 2 : iterations <= hard_iterations ? 1.4 : 1);
      if (outcome == Outcome::safe) safe_ = next;
      point_ = std::move(next);
      return;
    }
    is_over_ = true;
  }

  const Equation<C>& equation_;
  Newton<C> newton_;
  int bits_;
  std::size_t count_;
  Waypoint<C> point_;
  std::optional<Waypoint<C>> safe_;
  double floor_ = 0;
  int steps_ = 0;
  int shortfalls_ = 0;
  bool is_over_ = false;
};

}  // namespace rmtcert::detail::matrix
