#include "systems/solver/newton.hpp"

namespace rmtcert::detail::systems {
namespace {

// These only tune.
constexpr int most_newton_steps = 100;
constexpr int most_step_halvings = 30;
/// After about five seconds of work, the method goes on only while it takes full steps.
constexpr long most_damped_work = 5'000'000'000;
/// An unknown is measured against itself, or against 2^this times the largest, so that one at 0 can converge.
constexpr int log2_least_weight = -20;
/// Iterations of x = G(x): what a patient user would allow, unless they take more than about two seconds.
constexpr int most_iterations = 100'000;
constexpr long most_iteration_work = 2'000'000'000;

double plain(double x) { return x; }
Ball plain(const Ball& x) { return x.is_finite() ? x.midpoint() : x; }
bool is_below(double a, double b) { return a < b; }
bool is_below(const Ball& a, const Ball& b) { return is_less(plain(a), plain(b)) == Truth::yes; }
bool is_number(double x) { return std::isfinite(x); }
bool is_number(const Ball& x) { return x.is_finite(); }

template <class T>
bool are_numbers(const std::vector<T>& values) {
  return std::all_of(values.begin(), values.end(), [](const T& x) { return is_number(x); });
}

/// Gaussian elimination with row pivoting. The result is not finite if the matrix is singular.
template <class T>
std::vector<T> solve_linear(std::vector<T> a, std::vector<T> b) {
  using std::abs;
  const std::size_t n = b.size();
  for (std::size_t k = 0; k < n; ++k) {
    std::size_t pivot = k;
    for (std::size_t i = k + 1; i < n; ++i) pivot = is_below(abs(a[pivot * n + k]), abs(a[i * n + k])) ? i : pivot;
    for (std::size_t j = k; j < n; ++j) std::swap(a[k * n + j], a[pivot * n + j]);
    std::swap(b[k], b[pivot]);
    for (std::size_t i = k + 1; i < n; ++i) {
      const T factor = plain(plain(a[i * n + k]) / plain(a[k * n + k]));
      for (std::size_t j = k + 1; j < n; ++j) a[i * n + j] -= factor * a[k * n + j];
      b[i] -= factor * b[k];
    }
  }
  for (std::size_t k = n; k-- > 0;) {
    for (std::size_t j = k + 1; j < n; ++j) b[k] -= a[k * n + j] * b[j];
    b[k] = plain(plain(b[k]) / plain(a[k * n + k]));
  }
  return b;
}

/// The largest entry of `step`, relative to the point and to the step in hand.
template <class T>
T relative_length(const std::vector<T>& step, const std::vector<T>& point, const std::vector<T>& in_hand) {
  using std::abs, std::ldexp, std::max;
  T largest = 0;
  for (const T& x : point) largest = max(largest, abs(x));
  T length = 0;
  for (std::size_t i = 0; i < step.size(); ++i) {
    const T weight = abs(point[i]) + abs(in_hand[i]) + ldexp(largest, log2_least_weight);
    if (is_below(T(0), weight)) length = max(length, plain(abs(step[i]) / weight));
  }
  return length;
}

}  // namespace

template <class T>
Proposal<T> solve_by_newton(Evaluation& evaluation, std::vector<T> start, int goal, Steps steps) {
  using std::abs, std::ldexp;
  const Equations& equations = evaluation.equations;
  const std::size_t n = start.size();
  const int slope_goal = equations.gaussian_depth > 0 ? goal / 2 : goal;
  const long last_damped_work = evaluation.effort.work + most_damped_work;
  Proposal<T> result = {std::move(start)};
  const auto step_from = [&](const std::vector<T>& residuals) {
    evaluation.effort.spend(static_cast<long>(n * n * n) * (std::is_same_v<T, Ball> ? ball_cost(goal, false) : 1));
    return solve_linear(result.jacobian, residuals);
  };
  std::vector<T> value = evaluation.run(equations.residuals, result.point, goal);
  for (int count = 0; count < most_newton_steps && are_numbers(value); ++count) {
    result.jacobian = evaluation.run(equations.slopes, result.point, slope_goal);
    result.jacobian.erase(result.jacobian.begin(), result.jacobian.begin() + static_cast<long>(n));
    const std::vector<T> step = step_from(value);
    if (!are_numbers(step)) break;
    const T length = relative_length(step, result.point, step);
    // With half the digits in hand, one more step gives them all, and rounding may keep it from looking better.
    result.is_converged = is_below(length, ldexp(T(1), -goal / 2 - 2));
    std::vector<T> next(n);
    for (int halvings = 0;; ++halvings) {
      for (std::size_t i = 0; i < n; ++i) {
        next[i] = plain(result.point[i] - ldexp(step[i], -halvings));
        // An unknown that tends to 0 would never get a correct digit, unless it is put there.
        if (is_below(abs(next[i]), ldexp(abs(result.point[i]), -goal / 2))) next[i] = 0;
      }
      if (result.is_converged) break;
      value = evaluation.run(equations.residuals, next, goal);
      if (evaluation.effort.work > last_damped_work) steps = Steps::full;
      const T wanted = steps == Steps::full ? ldexp(length, -1) : length - ldexp(length, -halvings - 2);
      if (are_numbers(value) && is_below(relative_length(step_from(value), result.point, step), wanted)) break;
      if (steps == Steps::full || halvings == most_step_halvings) return result;
    }
    result.point = std::move(next);
    if (result.is_converged) break;
  }
  return result;
}

template Proposal<double> solve_by_newton(Evaluation&, std::vector<double>, int, Steps);
template Proposal<Ball> solve_by_newton(Evaluation&, std::vector<Ball>, int, Steps);

std::optional<Proposal<double>> solve_by_iteration(Evaluation& evaluation, std::vector<double> start, int bits) {
  const auto& form = evaluation.equations.fixed_point_form;
  if (form.empty()) return std::nullopt;
  Proposal<double> result = {std::move(start)};
  const long last_work = evaluation.effort.work + most_iteration_work;
  for (int count = 0; count < most_iterations && !result.is_converged && evaluation.effort.work < last_work; ++count) {
    const std::vector<double> value =
        evaluation.run(evaluation.equations.residuals, result.point, std::min(bits, double_goal));
    if (!are_numbers(value)) break;
    std::vector<double> step(value.size());
    for (std::size_t i = 0; i < form.size(); ++i) step[form[i].first] = form[i].second * value[i] / 2;
    for (std::size_t i = 0; i < step.size(); ++i) result.point[i] -= step[i];
    result.is_converged = relative_length(step, result.point, step) <= std::ldexp(1.0, -bits);
  }
  return result;
}

}  // namespace rmtcert::detail::systems
