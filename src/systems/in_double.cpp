#include "systems/in_double.hpp"

#include "systems/solver/newton.hpp"

namespace rmtcert::detail::systems {

/// Both solvers count their own steps.
constexpr long no_work_limit = std::numeric_limits<long>::max();

std::size_t count_unknowns(const System& system) { return system.instance().equations->size(); }

std::optional<DoubleRun> iterate_in_double(const System& system, std::span<const double> start) {
  Evaluation evaluation(system.instance(), no_work_limit);
  constexpr int two_ulps = 51;
  const std::optional<Proposal<double>> result = solve_by_iteration(evaluation, {start.begin(), start.end()}, two_ulps);
  return result ? std::optional(DoubleRun{result->point, result->is_converged}) : std::nullopt;
}

DoubleRun newton_in_double(const System& system, std::span<const double> start) {
  Evaluation evaluation(system.instance(), no_work_limit);
  const Proposal<double> result = solve_by_newton<double>(evaluation, {start.begin(), start.end()}, double_goal);
  return {result.point, result.is_converged};
}

}  // namespace rmtcert::detail::systems
