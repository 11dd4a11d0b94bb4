// The solver, which is trusted for nothing. It follows the solution down from a great height e, where the equation
// contracts, and from each height tries to land on e = 0. A step is kept only if V = -Im g stays positive definite,
// which one solution alone is; so steps can be long, and one that reaches another root is seen and shortened.
#pragma once

#include <algorithm>

#include "laws/matrix/newton.hpp"

namespace rmtcert::detail::matrix {

/// log2 of a height at which each sweep of the equation gains two bits: twice the root of the norm of eta.
template <class C>
[[nodiscard]] double top_level(const Equation<C>& equation) {
  double norm = -HUGE_VAL;
  for (std::size_t b = 0; b < equation.numbers.size(); ++b) {
    const Block& block = equation.layout->blocks[b];
    const std::size_t inputs = block.inputs_below(equation.layout->unknown_count);
    std::vector<C> sums(block.nodes.size());
    for (std::size_t k = 0; k < block.links.size() && block.links[k].input < inputs; ++k) {
      sums[block.links[k].cell.first] +=
          power_of_two<C>(log_size(equation.numbers[b].coefficients[k]), Ball::default_bits);
    }
    for (const C& sum : sums) norm = std::max(norm, log_size(sum));
  }
  return std::isfinite(norm) ? norm / 2 + 1 : 0;
}

template <class C>
class Descent {
 public:
  /// It starts from `start` if that is given, which a descent in another type may have reached.
  Descent(const Equation<C>& equation, const C& z, int bits, std::optional<Waypoint<C>> start)
      : equation_(equation), bits_(bits), count_(equation.layout->unknown_count) {
    const bool is_fresh = !start;
    point_ = is_fresh ? top() : *std::move(start);
    point_.variables[count_] = z;
    int iterations = 0;
    for (int sweep = 0; is_fresh && sweep < first_sweeps; ++sweep) {
      const std::vector<C> next = equation.image(point_.variables, 0, bits).unknowns;
      std::transform(next.begin(), next.end(), point_.variables.begin(), [](const C& u) { return midpoint_of(u); });
    }
    const Outcome outcome = newton().settle(point_, iterations);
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
      if (auto landing = newton().land(std::move(guess), point_.scales, goal)) return landing;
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

  [[nodiscard]] Waypoint<C> top() const {
    Waypoint<C> point{.variables = std::vector<C>(count_ + 2), .level = top_level(equation_), .stride = first_stride};
    point.variables.back() = power_of_two<C>(point.level, bits_);
    return point;
  }

  static bool is_kept(Outcome outcome) { return outcome == Outcome::safe || outcome == Outcome::doubtful; }

  /// The power of e by which the rate of unknown j has changed since the point before. 1 if that is not plausible.
  [[nodiscard]] C power_of(std::size_t j, const C& log_back) const {
    constexpr double noise_share = 0.8;  // of the bits
    constexpr double least = -3.5;       // log2 of the plausible powers
    constexpr double most = 1.5;
    if (point_.last_rates.empty() || log_size(point_.rates[j]) < point_.scales[j] - noise_share * bits_) return C(1);
    const C power = midpoint_of(logarithm(point_.last_rates[j] / point_.rates[j]) / log_back);
    return log_size(power) > least && log_size(power) < most ? power : C(1);
  }

  /// Each unknown is taken to be c e^power, or a constant plus that, with a power of its own.
  void predict_each(const C& log_back, const C& log_ratio, std::vector<C>& unknowns) const {
    for (std::size_t j = 0; j < count_; ++j) {
      const C power = power_of(j, log_back);
      C& u = unknowns[j];
      const C own_power = point_.rates[j] / u;
      const bool is_pure = log_size(own_power - power) < log_size(power) - 2;
      u = midpoint_of(is_pure ? u * exponential(own_power * log_ratio)
                              : u + point_.rates[j] * (exponential(power * log_ratio) - C(1)) / power);
    }
  }

  /// All are taken to be a / s + b + c s, for one s = e^(1/n). That prediction is the same in every basis.
  void predict_together(const C& log_back, const C& log_ratio, std::vector<C>& unknowns) const {
    double slowest = 0;
    for (std::size_t j = 0; j < count_; ++j) slowest = std::min(slowest, log_size(power_of(j, log_back)));
    const C n(static_cast<int>(std::lround(std::exp2(-slowest))));
    const C back = exponential(log_back / n);
    const C ahead = exponential(log_ratio / n);
    for (std::size_t j = 0; j < count_; ++j) {
      const C c = n * (point_.last_rates[j] * back - point_.rates[j]) / (back * back - C(1));
      const C a = c - n * point_.rates[j];
      unknowns[j] = midpoint_of(unknowns[j] + a * (C(1) / ahead - C(1)) + c * (ahead - C(1)));
    }
  }

  [[nodiscard]] Waypoint<C> predicted(double stride) const {
    const C& height = point_.variables.back();
    Waypoint<C> next = point_;
    next.level -= stride;
    next.variables.back() = power_of_two<C>(next.level, bits_);
    next.last_rates = point_.rates;
    next.last_height = height;
    const C log_back = point_.last_rates.empty() ? C() : logarithm(point_.last_height / height);
    const C log_ratio = logarithm(next.variables.back() / height);
    if (point_.steps == Steps::linear) {
      predict_together(log_back, log_ratio, next.variables);
    } else {
      predict_each(log_back, log_ratio, next.variables);
    }
    return next;
  }

  void step_down() {
    constexpr int easy_iterations = 4;     // after so few the stride is doubled,
    constexpr double modest_growth = 1.4;  // and after more it grows by this
    constexpr double retreat = 2.5;
    // A short stride that fails where the equation is ill-conditioned shows a valley that is curved.
    constexpr double short_stride = 1.5;
    constexpr double valley_condition = 5;
    const int most_steps = 100 + 2 * bits_;
    for (double stride = std::min(point_.stride, point_.level - floor_);
         stride >= least_stride && ++steps_ < most_steps;) {
      Waypoint<C> next = predicted(stride);
      int iterations = 0;
      const Outcome outcome = newton().settle(next, iterations);
      if (outcome == Outcome::too_few_bits && ++shortfalls_ == most_shortfalls) break;
      if (is_kept(outcome)) {
        next.stride = stride * (iterations <= easy_iterations ? 2 : modest_growth);
        point_ = std::move(next);
        if (outcome == Outcome::safe) safe_ = point_;
        return;
      }
      const bool is_curved = outcome == Outcome::lost && point_.steps == Steps::logarithmic && stride < short_stride &&
                             point_.condition > valley_condition && !point_.last_rates.empty();
      if (is_curved) {
        point_.steps = Steps::linear;
      } else {
        stride /= retreat;
      }
    }
    is_over_ = true;
  }

  [[nodiscard]] Newton<C> newton() const { return {equation_, bits_, point_.steps}; }

  const Equation<C>& equation_;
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
