// Newton's method for the matrix Dyson equation, over any scalar of floating.hpp. It is trusted for nothing.
// Sizes are handled as their logarithms to base 2, which no type overflows.
#pragma once

#include <algorithm>

#include "laws/matrix/floating.hpp"

namespace rmtcert::detail::matrix {

/// A point of the way down.
template <class C>
struct Waypoint {
  std::vector<C> variables;  ///< the unknowns, z and e
  std::vector<C> rates;      ///< e du/de for each unknown
  std::vector<C> powers;     ///< the power of e by which each rate seems to change
  std::vector<double> scales;
  double level = 0;  ///< log2 e
  double stride = 0;
};

/// A solution at e = 0, of which nothing says that it is the right one.
template <class C>
struct Landing {
  std::vector<C> variables;
  std::vector<double> scales;  ///< the size that each unknown's error counts against
  double error = 0;            ///< an estimate, relative to those
  std::vector<C> jacobian;     ///< of u - F(u), with each unknown in units of its scale, rounded to a power of 2
};

template <class C>
class Newton {
 public:
  Newton(const Equation<C>& equation, int bits)
      : equation_(equation), bits_(bits), count_(equation.layout->unknown_count) {}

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
                          std::move(step.jacobian)};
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
    constexpr int most_iterations = 14;
    constexpr int free_iterations = 3;   // in a narrow valley the first steps cross it, and longer ones follow
    constexpr double longest_step = 2;   // beyond this the prediction was useless
    constexpr double tangent_bits = 5;   // the next prediction needs a point this accurate, and more if ill-conditioned
    constexpr double benign_bits = 3;    // a condition number that costs nothing
    constexpr double margin = 3;         // bits by which a step must be too short to change the sign of V
    constexpr double rounding_bits = 6;  // what an evaluation may lose
    double previous = longest_step;
    for (iterations = 1; iterations <= most_iterations; ++iterations) {
      Step step = step_at(point.variables, {}, true);
      if (!(step.length < (iterations <= free_iterations ? longest_step : previous))) return Outcome::lost;
      previous = step.length;
      take(step, point.variables);
      const double needed = -tangent_bits - 2 * std::max(0.0, step.condition - benign_bits);
      const double noise = rounding_bits + std::max(0.0, step.condition) - bits_;
      if (needed < noise && step.length < -step.condition) return Outcome::too_few_bits;
      if (step.length > needed) continue;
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
      return is_safe ? Outcome::safe : Outcome::doubtful;
    }
    return Outcome::lost;
  }

 private:
  struct Step {
    std::vector<Square<C>> g;
    std::vector<double> scales;
    std::vector<C> jacobian;
    std::vector<C> change;
    std::vector<C> rates;
    double length = HUGE_VAL;   ///< the largest change, against its scale
    double condition = 0;       ///< roughly, the norm of the inverse of the Jacobian
    double least_diagonal = 0;  ///< the least V_pp, against g_pp
  };

  [[nodiscard]] Step step_at(const std::vector<C>& variables, const std::vector<double>& floors,
                             bool has_height) const {
    const std::size_t columns = count_ + (has_height ? 2 : 0);
    Image<C> image = equation_.image(variables, columns, bits_);
    Step step{std::move(image.g)};
    // An unknown may be exactly 0, so it counts against the diagonal entries of its row and column too.
    for (std::size_t b = 0; b < step.g.size(); ++b) {
      const Square<C>& g = step.g[b];
      for (const auto& [p, q] : equation_.layout->blocks[b].unknowns) {
        const std::size_t j = step.scales.size();
        const double diagonal = p == q ? log_size(g(p, p)) : (log_size(g(p, p)) + log_size(g(q, q))) / 2;
        step.scales.push_back(
            std::round(std::max({log_size(variables[j]), diagonal, floors.empty() ? -HUGE_VAL : floors[j]})));
        if (!std::isfinite(step.scales[j])) return step;
      }
      for (std::size_t p = 0; p < g.size && has_height; ++p) {
        step.least_diagonal = std::min(step.least_diagonal, log_size(g(p, p) - conj(g(p, p))) - log_size(g(p, p)));
      }
    }
    const std::size_t sides = has_height ? 3 : 1;  // the change, the rate, and an irregular vector
    std::vector<C> right(count_ * sides);
    step.jacobian.resize(count_ * count_);
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < count_; ++j) {
        const C& slope = image.slopes[i * columns + j];
        if (!is_zero(slope)) step.jacobian[i * count_ + j] = -shifted(slope, step.scales[j] - step.scales[i]);
      }
      step.jacobian[i * count_ + i] += C(1);
      right[i * sides] = shifted(image.unknowns[i] - variables[i], -step.scales[i]);
      if (has_height)
        right[i * sides + 1] = shifted(image.slopes[i * columns + count_ + 1] * variables.back(), -step.scales[i]);
    }
    for (std::size_t i = 0; i < count_ && has_height; ++i)
      right[i * sides + 2] = C(static_cast<int>(i * i * 5 % 7) - 2);
    if (!solve_in_place(step.jacobian, right, sides)) return step;
    step.length = -HUGE_VAL;
    for (std::size_t i = 0; i < count_; ++i) {
      step.length = std::max(step.length, log_size(right[i * sides]));
      step.change.push_back(shifted(right[i * sides], step.scales[i]));
      if (has_height) step.condition = std::max(step.condition, log_size(right[i * sides + 2]) - 2);
      if (has_height) step.rates.push_back(shifted(right[i * sides + 1], step.scales[i]));
    }
    return step;
  }

  /// Near a hard edge the equation fixes products of the unknowns far better than each, so a step is taken in log u.
  void take(const Step& step, std::vector<C>& variables) const {
    for (std::size_t j = 0; j < count_; ++j) {
      C& u = variables[j];
      const double relative = log_size(step.change[j]) - log_size(u);
      const bool is_logarithmic = relative < -1 && 2 * relative > -bits_;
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
  std::size_t count_;
};

}  // namespace rmtcert::detail::matrix
