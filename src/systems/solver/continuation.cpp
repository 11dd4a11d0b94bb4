#include "systems/solver/continuation.hpp"

#include "systems/solver/newton.hpp"

namespace rmtcert::detail::systems {

Box continue_from(const Instance& from, const Box& solution, const Instance& to) {
  // Enough tries to come within 1e-15 of the way from a singular point, and to leave it again.
  constexpr int most_tries = 400;
  constexpr long most_work = 5'000'000'000;
  constexpr int path_goal = 32;
  const std::vector<Rational>& first = from.inputs.parameters;
  const std::vector<Rational>& last = to.inputs.parameters;
  if (from.equations != to.equations) return solution;

  std::vector<double> point;
  for (const Ball& x : solution) point.push_back(x.approximate());
  Instance between = to;
  Evaluation evaluation(between);
  Rational reached = 0;
  Rational step = 1;
  for (int tries = 0; reached < 1 && tries < most_tries && evaluation.effort.work < most_work; ++tries) {
    const Rational next = std::min(reached + step, Rational(1));
    for (std::size_t k = 0; k < first.size(); ++k)
      between.inputs.parameters[k] = first[k] + next * (last[k] - first[k]);
    Proposal<double> proposal = solve_by_newton(evaluation, point, path_goal, Steps::full);
    step = proposal.is_converged ? 2 * (next - reached) : (next - reached) / 2;
    if (!proposal.is_converged) continue;
    point = std::move(proposal.point);
    reached = next;
  }
  if (reached.is_zero()) return solution;
  Box start;
  for (const double x : point) start.push_back(Ball::from_double(x, Ball::default_bits));
  return start;
}

}  // namespace rmtcert::detail::systems
