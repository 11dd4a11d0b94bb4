// Newton's method for the matrix Dyson equation, over any scalar of floating.hpp. It is trusted for nothing.
// Sizes are handled as their logarithms to base 2, which no type overflows.
#pragma once

#include <algorithm>

#include "laws/matrix/floating.hpp"

namespace rmtcert::detail::matrix {

/// Near a hard edge the solutions lie in a narrow valley: the equation fixes products of large and small parts of g far
/// better than each part. As a rule those parts are entries, and in the logarithms of the unknowns the valley is
/// straight. Where they are combinations of entries, as for A^2 + A, only linear steps keep the small parts intact.
enum class Steps { logarithmic, linear };

/// A point of the way down.
template <class C>
struct Waypoint {
  std::vector<C> variables;   ///< the unknowns, z and e
  std::vector<C> rates;       ///< e du/de for each unknown
  std::vector<C> last_rates;  ///< those at the point before, if any
  C last_height;              ///< and its e
  std::vector<double> scales;
  double level = 0;  ///< log2 e
  double stride = 0;
  double condition = 0;
  Steps steps = Steps::logarithmic;
};

/// A solution at e = 0, of which nothing says that it is the right one.
template <class C>
struct Landing {
  std::vector<C> variables;
  std::vector<double> scales;  ///< the size that each unknown's error counts against
  double error = 0;            ///< an estimate, relative to those
  std::vector<C> jacobian;     ///< of u - F(u), with each unknown in units of its scale, rounded to a power of 2
  Steps steps = Steps::logarithmic;
};

template <class C>
class Newton {
 public:
  Newton(const Equation<C>& equation, int bits, Steps steps = Steps::logarithmic)
      : equation_(equation), bits_(bits), steps_(steps), count_(equation.layout->unknown_count) {}

  /// Iterates at e = 0 until the error is below `goal`. Gives up unless it converges as it does near a simple root.
  [[nodiscard]] std::optional<Landing<C>> land(std::vector<C> variables, std::vector<double> floors,
                                               double goal) const {
    constexpr double least_gain = 1.5;  // bits; a double root gives one
    variables.resize(count_ + 1);
    for (double previous = HUGE_VAL;;) {
      Step step = step_at(variables, floors, false);
      if (!(step.length < previous - least_gain) && step.length != -HUGE_VAL) return std::nullopt;
      take(step, variables);
      // Each step squares the error, times a constant that the last two steps show.
      const double error = 2 * step.length + (std::isfinite(previous) ? std::max(0.0, step.length - 2 * previous) : 0);
      if (!(error > goal)) {
        return Landing<C>{std::move(variables), std::move(step.scales), std::max<double>(error, -bits_),
                          std::move(step.jacobian), steps_};
      }
      previous = step.length;
    }
  }

  /// One step at e = 0, however long.
  void step_blindly(std::vector<C>& variables) const {
    if (const Step step = step_at(variables, {}, false); step.length < HUGE_VAL) take(step, variables);
  }

  enum class Outcome { lost, too_few_bits, doubtful, safe };

  /// Iterates at the height of `point` until V is seen to be positive. That is doubtful if rounding could hide it.
  [[nodiscard]] Outcome settle(Waypoint<C>& point, int& iterations) const {
    // After a step along a curved valley, several more are spent on getting back to its floor. So steps need not
    // shrink.
    const bool is_in_valley = steps_ == Steps::linear || point.condition > narrow_valley;
    const int most_iterations = is_in_valley ? 60 : 14;
    const int free_iterations = is_in_valley ? most_iterations : 3;
    constexpr int most_rises = 2;  // in a row; more, and the iteration is leaving for infinity
    int rises = 0;
    double worst_condition = point.condition;
    constexpr double longest_step = 1;   // beyond this the prediction was useless
    constexpr double tangent_bits = 5;   // the next prediction needs a point this accurate, and more if ill-conditioned
    constexpr double benign_bits = 3;    // a condition number that costs nothing
    constexpr double margin = 3;         // bits by which a step must be too short to change the sign of V
    constexpr double rounding_bits = 6;  // what an evaluation may lose
    // Beside a pole of F a step is short too, although no solution is near.
    constexpr double largest_residual = -2;
    double previous = longest_step;
    double condition = point.condition;
    double damping_floor = HUGE_VAL;  // the residual before the last step, if that was damped
    double least_residual = 0;
    // An iteration that has had half of its bits right, and then goes astray, is led by rounding errors.
    const auto failure = [&] { return 2 * least_residual < -bits_ ? Outcome::too_few_bits : Outcome::lost; };
    for (iterations = 1; iterations <= most_iterations; ++iterations) {
      if (!std::same_as<C, Rough>) WorkLimit::check();
      Step step = step_at(point.variables, {}, true, worst_condition, damping_floor);
      damping_floor = step.is_damped ? step.residual : HUGE_VAL;
      least_residual = std::min(least_residual, step.residual);
      if (step.is_rounding && step.length > previous - 1) return Outcome::too_few_bits;
      worst_condition = std::max(worst_condition, step.condition);
      rises = step.length > previous && steps_ == Steps::logarithmic ? rises + 1 : 0;
      if (rises > most_rises) return failure();
      if (!(step.length < (iterations <= free_iterations ? longest_step : previous))) return failure();
      take(step, point.variables);
      // Off the floor of a valley the condition seems better than it is, and a short step means nothing.
      const double needed = -tangent_bits - 2 * std::max(0.0, std::max(step.condition, point.condition) - benign_bits);
      const double noise = rounding_bits + std::max(0.0, step.condition) - bits_;
      const bool is_steady = std::abs(std::exchange(condition, step.condition) - step.condition) < 1 &&
                             step.length < std::max(previous - 2, noise);
      previous = step.length;
      if (needed < noise && step.length < -step.condition) return Outcome::too_few_bits;
      if (step.length > needed || step.residual > largest_residual || !is_steady || step.is_damped) continue;
      const std::optional<std::vector<double>> room = room_of(step.g);
      if (!room && (step.length < noise || step.length < step.least_diagonal + 2 * needed)) return Outcome::lost;
      if (!room) continue;
      bool is_settled = true;
      bool is_safe = true;
      for (std::size_t j = 0; j < count_; ++j) {
        const double allowed = (*room)[j] - margin;
        is_safe = is_safe && allowed > step.scales[j] + noise;
        is_settled = is_settled && log_size(step.change[j]) < std::max(allowed, step.scales[j] + noise);
      }
      if (!is_settled) continue;
      point.rates = std::move(step.rates);
      point.scales = std::move(step.scales);
      point.condition = step.condition;
      return is_safe ? Outcome::safe : Outcome::doubtful;
    }
    return failure();
  }

 private:
  /// log2 of a condition number from which on a valley needs care.
  static constexpr double narrow_valley = 20;

  struct Step {
    std::vector<Square<C>> g;
    std::vector<double> scales;
    std::vector<C> jacobian;
    std::vector<C> change;
    std::vector<C> rates;
    double length = HUGE_VAL;     ///< the largest change, against its scale
    double residual = -HUGE_VAL;  ///< the largest entry of F(u) - u, likewise
    double condition = 0;         ///< roughly, the norm of the inverse of the Jacobian
    bool is_damped = false;
    bool is_rounding = false;   ///< the residual is within its own rounding error, where the scalar shows that
    double least_diagonal = 0;  ///< the least V_pp, against g_pp
  };

  [[nodiscard]] Step step_at(const std::vector<C>& variables, const std::vector<double>& floors, bool has_height,
                             double condition = 0, double damping_floor = HUGE_VAL) const {
    const std::size_t columns = count_ + (has_height ? 2 : 0);
    Image<C> image = equation_.image(variables, columns, bits_);
    Step step{std::move(image.g)};
    step.scales = scales_of(*equation_.layout, step.g, variables);
    for (std::size_t j = 0; j < count_; ++j) {
      if (!floors.empty()) step.scales[j] = std::max(step.scales[j], floors[j]);
      if (!std::isfinite(step.scales[j])) return step;
    }
    for (const Square<C>& g : step.g) {
      for (std::size_t p = 0; p < g.size && has_height; ++p) {
        step.least_diagonal = std::min(step.least_diagonal, log_size(g(p, p) - conj(g(p, p))) - log_size(g(p, p)));
      }
    }
    const std::size_t sides = has_height ? 3 : 1;  // the change, the rate, and an irregular vector
    std::vector<C> right(count_ * sides);
    step.jacobian.resize(count_ * count_);
    double rounding = -HUGE_VAL;
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < count_; ++j) {
        const C& slope = image.slopes[i * columns + j];
        if (!is_zero(slope)) step.jacobian[i * count_ + j] = -shifted(slope, step.scales[j] - step.scales[i]);
      }
      step.jacobian[i * count_ + i] += C(1);
      right[i * sides] = shifted(image.unknowns[i] - variables[i], -step.scales[i]);
      step.residual = std::max(step.residual, log_size(right[i * sides]));
      rounding = std::max(rounding, log_size(right[i * sides] - midpoint_of(right[i * sides])) + 1);
      if (has_height) right[i * sides + 2] = irregular<C>(i, bits_);
      if (has_height)
        right[i * sides + 1] = shifted(image.slopes[i * columns + count_ + 1] * variables.back(), -step.scales[i]);
    }
    // While the residual hides the least singular value, a full step would leave the floor of the valley again.
    // Once damping gains nothing, the floor is reached, and what is left of the residual lies along it.
    step.is_rounding = step.residual < rounding;
    step.is_damped = condition > narrow_valley && steps_ == Steps::logarithmic && !step.is_rounding &&
                     step.residual < damping_floor - 1 &&
                     step.residual > std::max<double>(narrow_valley / 4 - condition, narrow_valley - bits_);
    for (std::size_t i = 0; i < count_ && step.is_damped; ++i)
      step.jacobian[i * (count_ + 1)] += power_of_two<C>(-condition / 3, bits_);
    if (!solve_in_place(step.jacobian, right, sides)) return step;
    step.length = -HUGE_VAL;
    for (std::size_t i = 0; i < count_; ++i) {
      step.length = std::max(step.length, log_size(right[i * sides]));
      step.change.push_back(shifted(right[i * sides], step.scales[i]));
      if (has_height) step.condition = std::max(step.condition, log_size(right[i * sides + 2]) - 1);
      if (has_height) step.rates.push_back(shifted(right[i * sides + 1], step.scales[i]));
    }
    return step;
  }

  void take(const Step& step, std::vector<C>& variables) const {
    for (std::size_t j = 0; j < count_; ++j) {
      C& u = variables[j];
      const double relative = log_size(step.change[j]) - log_size(u);
      const bool is_logarithmic =
          steps_ == Steps::logarithmic && relative < (step.condition > narrow_valley ? 1 : -1) && 2 * relative > -bits_;
      u = midpoint_of(is_logarithmic ? u * exponential(step.change[j] / u) : u + step.change[j]);
    }
  }

  /// How far each unknown can move before V might change its sign. Empty unless V is positive definite.
  [[nodiscard]] std::optional<std::vector<double>> room_of(const std::vector<Square<C>>& g) const {
    std::vector<double> room;
    for (std::size_t b = 0; b < g.size(); ++b) {
      const Elimination<C> v(negated_imaginary_part(g[b]), false);
      if (!v.rest.empty()) return std::nullopt;
      for (const auto& [p, q] : equation_.layout->blocks[b].unknowns) {
        room.push_back((log_size(v.remainder(p, p)) + log_size(v.remainder(q, q))) / 2);
      }
    }
    return room;
  }

  const Equation<C>& equation_;
  int bits_;
  Steps steps_;
  std::size_t count_;
};

}  // namespace rmtcert::detail::matrix
