#include "systems/solver/continuation.hpp"

#include "systems/solver/newton.hpp"

namespace rmtcert::detail::systems {

namespace {

/// A step is taken only if it changes the determinant of the Jacobian by a factor between 1/this and this. A jump to a
/// neighbouring branch would change its sign.
constexpr int most_determinant_change = 4;
/// A larger factor is a kink, and is allowed, if halving the step leaves it the same to one part in this many.
constexpr int kink_agreement = 16;
/// Full steps overshoot at a kink, however near they start. So after this many halvings, as many tries are damped.
constexpr long stalled_halvings = 8;
/// Enough tries to come within 1e-15 of the way from a singular point, and to leave it again.
constexpr int most_path_tries = 400;
constexpr long most_path_work = 5'000'000'000;
constexpr int path_goal = 32;

Ball determinant_of(const Proposal<double>& proposal) {
  if (!proposal.is_converged) return Ball::indeterminate();
  Ball determinant;
  arb_mat_det(determinant.get(), BallMatrix::of(as_balls(proposal.jacobian), proposal.point.size()).get(),
              Ball::default_bits);
  return determinant;
}

}  // namespace

Box continue_from(const Instance& from, const Box& solution, const Instance& to) {
  const std::vector<Rational>& first = from.inputs.parameters;
  const std::vector<Rational>& last = to.inputs.parameters;
  if (from.equations != to.equations) return solution;

  Instance between = {to.equations, {first, to.inputs.lists}};
  Evaluation evaluation(between, most_path_work);
  std::vector<double> point = as_doubles(solution);
  std::vector<double> velocity(point.size());  // over the last step
  Rational reached = 0;
  within_work([&] {
    Ball determinant = determinant_of(solve_by_newton(evaluation, point, path_goal, Steps::full));
    Rational step = 1;
    Ball refused_change = Ball::indeterminate();
    for (int tries = 0; determinant.is_nonzero() && reached < 1 && tries < most_path_tries; ++tries) {
      const bool is_stalled =
          step < pow(Rational(2), -stalled_halvings) && step > pow(Rational(2), -2 * stalled_halvings);
      step = std::min(step, 1 - reached);
      for (std::size_t k = 0; k < first.size(); ++k)
        between.inputs.parameters[k] = first[k] + (reached + step) * (last[k] - first[k]);
      std::vector<double> start = point;
      for (std::size_t j = 0; j < start.size(); ++j) start[j] += step.to_double() * velocity[j];
      Proposal<double> proposal =
          solve_by_newton(evaluation, start, path_goal, is_stalled ? Steps::damped : Steps::full);
      const Ball change = determinant_of(proposal) / determinant;
      const bool is_kink =
          change.is_positive() && (change - kink_agreement * abs(change - refused_change)).is_positive();
      const bool is_safe = is_kink || ((change * most_determinant_change - 1).is_positive() &&
                                       (most_determinant_change - change).is_positive());
      refused_change = is_safe ? Ball::indeterminate() : change;
      if (is_safe) {
        for (std::size_t j = 0; j < start.size(); ++j) velocity[j] = (proposal.point[j] - point[j]) / step.to_double();
        determinant = determinant_of(proposal);
        point = std::move(proposal.point);
        reached += step;
      }
      step = is_safe ? 2 * step : step / 2;
    }
  });
  return reached.is_zero() ? solution : as_balls(point);
}

}  // namespace rmtcert::detail::systems
