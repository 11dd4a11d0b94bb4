#include "systems/outcome.hpp"

#include <fmt/core.h>

#include <cmath>

#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/systems/system.hpp"
#include "systems/solver/continuation.hpp"
#include "systems/solver/search.hpp"

namespace rmtcert::detail::systems {
namespace {

/// Beyond the digits asked for: room for the rounding of the result, and for conditioning.
constexpr int spare_bits = 22;
/// The last goal, as a multiple of the first. It is lower where each doubling costs more.
constexpr int cheap_multiple = 16, costly_multiple = 4, nested_multiple = 2;
/// The depth of a search is this share of the last goal. It leaves the bits to evaluate near a triple solution.
constexpr int goal_per_depth = 4;
/// Points at which an expectation must fail before it is refused.
constexpr int trial_points = 9;
constexpr int trial_goal = 12;

/// Two ends for each unknown.
std::vector<Ball> read_ends(Evaluation& evaluation, int goal) {
  const Equations& equations = evaluation.equations;
  std::vector<Ball> ends = evaluation.run<Ball>(equations.start, {}, goal);
  for (std::size_t j = 0; j < equations.size(); ++j) {
    const auto refuse = [&](const char* cause) {
      throw TextError(equations.unknowns[j].place, fmt::format(fmt::runtime(cause), equations.fields[j].name));
    };
    if (!ends[2 * j].is_finite() || !ends[2 * j + 1].is_finite())
      refuse("the interval or the guess of {} is not a finite number");
    if (equations.unknowns[j].has_interval && is_less(ends[2 * j], ends[2 * j + 1]) == Truth::no) {
      refuse("the interval of {} is empty: its lower end must be below its upper end");
    }
  }
  return ends;
}

/// Refuses at once an expectation that has no bound at any of a few points, from the middle of the box to its corners.
void require_integrable(Evaluation& evaluation, const std::vector<Ball>& ends) {
  if (evaluation.equations.gaussian_depth == 0 || ends.empty()) return;
  const std::array<Rational, 3> shares = {Rational(7, 15), Rational(1, 1000), Rational(999, 1000)};
  for (int trial = 0; trial < (evaluation.equations.is_local() ? 1 : trial_points); ++trial) {
    Box point;
    for (std::size_t j = 0; 2 * j < ends.size(); ++j) {
      const Ball share(shares[static_cast<std::size_t>(j % 2 == 0 ? trial % 3 : trial / 3)], Ball::default_bits);
      point.push_back((ends[2 * j] + share * (ends[2 * j + 1] - ends[2 * j])).midpoint());
    }
    for (const int goal : {trial_goal, Evaluation::interval_goal + 1}) {
      evaluation.effort.failed_integral.reset();
      (void)evaluation.slopes(point, goal);
      if (!evaluation.effort.failed_integral) return;
    }
  }
  refuse_integral(*evaluation.effort.failed_integral);
}

/// Adds the row of a solution, unless it is proved not to be wanted.
Admission add_row(Evaluation& evaluation, Root root, const Limits& limits, Outcome& outcome) {
  Admission admission = {Truth::unknown, "could not be tested against the intervals and requirements"};
  const bool is_done = within_work([&] {
    admission = admit(evaluation, root, limits.goal, limits.last_goal);
    if (admission.is_wanted != Truth::no) narrow(evaluation, root, limits.goal);
  });
  if (admission.is_wanted == Truth::no) return admission;
  if (!is_done) admission.reason += std::string(": ") + out_of_work;
  outcome.rows.push_back(
      {std::move(root), admission.is_wanted == Truth::yes ? "" : "this is a solution, but it " + admission.reason});
  return admission;
}

void solve_in_box(Evaluation& evaluation, const std::vector<Ball>& ends, const Limits& limits, Outcome& outcome) {
  Piece whole;
  for (std::size_t k = 0; k < ends.size(); k += 2) whole.sides.push_back({lower_end(ends[k]), upper_end(ends[k + 1])});
  // The search leaves half of the work for the digits of what it has found.
  evaluation.effort.most_work /= 2;
  Findings found = search(evaluation, std::move(whole), limits);
  evaluation.effort.most_work *= 2;
  evaluation.effort.shows_progress = true;
  for (Root& root : found.roots) add_row(evaluation, std::move(root), limits, outcome);
  for (const Leftover& leftover : found.leftovers)
    outcome.rows.push_back({{.zero = leftover.piece.box()}, leftover.reason});

  outcome.is_complete =
      std::all_of(outcome.rows.begin(), outcome.rows.end(), [](const Row& row) { return row.doubt.empty(); });
  const std::string wanted = evaluation.equations.requirements.empty() ? "" : " that meets the requirements";
  outcome.notes.push_back(outcome.rows.empty() ? "Proved: the box holds no solution" + wanted + "."
                          : outcome.is_complete
                              ? "Proved: each row is a solution, and the box holds no other" + wanted + "."
                              : "Proved: every solution in the box" + wanted +
                                    " lies in one of these rows. An undecided row may hold none, one or several.");
}

void solve_from_guess(Evaluation& evaluation, const std::vector<Ball>& ends, const Limits& limits,
                      const Outcome* neighbour, Outcome& outcome) {
  evaluation.effort.shows_progress = true;
  outcome.notes.emplace_back(
      "The proof is local: a small box about each row holds exactly one solution. There may be others.");
  std::vector<Box> starts;
  if (neighbour != nullptr && neighbour->rows.size() == 1 && neighbour->rows[0].doubt.empty() &&
      neighbour->instance.equations->size() == evaluation.equations.size()) {
    starts.push_back(continue_from(neighbour->instance, neighbour->rows[0].root.zero, evaluation.instance));
  }
  Box& guess = starts.emplace_back();
  for (std::size_t k = 0; k < ends.size(); k += 2) guess.push_back(ldexp(ends[k] + ends[k + 1], -1));

  std::string refusal;
  for (const Box& start : starts) {
    std::optional<Root> root = certify_from(evaluation, start, limits.goal, Start::guess);
    for (int goal = 2 * limits.goal; !root && goal <= limits.last_goal && !evaluation.instance.is_costly(); goal *= 2) {
      root = certify_from(evaluation, start, goal, Start::fine);
    }
    if (!root) continue;
    const Admission admission = add_row(evaluation, *std::move(root), limits, outcome);
    if (admission.is_wanted != Truth::no) return;
    refusal = admission.reason;
  }
  if (!refusal.empty()) return outcome.notes.push_back("No row: the solution found from the guess " + refusal + ".");
  require_integrable(evaluation, ends);
  outcome.rows.push_back({{.zero = Box(ends.size() / 2, Ball::indeterminate())},
                          "Newton's method found no simple solution from the guess: give a better one, or intervals"});
}

/// Unknowns whose enclosures overlap count as equal. That is not transitive, which sorting by insertion can bear.
void sort_rows(std::vector<Row>& rows) {
  const auto precedes = [](const Row& a, const Row& b) {
    const auto [x, y] = std::mismatch(a.root.zero.begin(), a.root.zero.end(), b.root.zero.begin(),
                                      [](const Ball& u, const Ball& v) { return u.overlaps(v); });
    return x != a.root.zero.end() && is_less(*x, *y) == Truth::yes;
  };
  for (std::size_t k = 1; k < rows.size(); ++k) {
    check_interrupt();
    for (std::size_t j = k; j > 0 && precedes(rows[j], rows[j - 1]); --j) std::swap(rows[j], rows[j - 1]);
  }
}

}  // namespace

long work_at_goal(long work, int goal) {
  constexpr double ordinary_goal = 360;
  constexpr double most_countable = 1e18;
  return std::lround(
      std::min(most_countable, static_cast<double>(work) * std::pow(std::max(1.0, goal / ordinary_goal), 3)));
}

int first_goal(const Accuracy& accuracy) {
  const int goal = std::max(accuracy.digit_count() * 10 / 3 + spare_bits, Evaluation::interval_goal + 1);
  return std::min(goal, accuracy.max_bits().value_or(goal));
}

int last_goal(const Instance& instance, const Accuracy& accuracy) {
  const int multiple = instance.equations->gaussian_depth > 1 ? nested_multiple
                       : instance.is_costly()                 ? costly_multiple
                                                              : cheap_multiple;
  return accuracy.max_bits().value_or(multiple * std::max(first_goal(accuracy), first_goal({})));
}

void refuse_integral(const Place& place) {
  throw TextError(
      place,
      "this E could not be proved finite: its integrand, or a derivative of that in an unknown, may be undefined "
      "or unbounded somewhere, or has no provable tail (hazard and lognormcdf have better ones than their "
      "definitions)");
}

std::shared_ptr<const Outcome> find_solutions(const Instance& instance, const Accuracy& accuracy, long max_boxes,
                                              const Outcome* neighbour) {
  if (max_boxes < 1 || max_boxes > most_boxes)
    throw InputError(fmt::format("`max_boxes` must be from 1 to {}", most_boxes));
  const FloatingPointGuard guard;
  const auto outcome = std::make_shared<Outcome>(Outcome{instance, accuracy});
  const int last = last_goal(instance, accuracy);
  const long work = default_work / SolveOptions::default_max_boxes * max_boxes;
  const Limits limits = {first_goal(accuracy), last, last / goal_per_depth, max_boxes, work / 2};
  // Fewer boxes than the default shorten only the search.
  Evaluation evaluation(outcome->instance, work_at_goal(std::max(work, default_work), limits.goal));
  const bool is_done = within_work([&] {
    const std::vector<Ball> ends = read_ends(evaluation, limits.goal);
    if (ends.empty()) {
      add_row(evaluation, {}, limits, *outcome);
      outcome->is_complete = outcome->rows.empty() || outcome->rows[0].doubt.empty();
    } else if (instance.equations->is_local()) {
      solve_from_guess(evaluation, ends, limits, neighbour, *outcome);
    } else {
      require_integrable(evaluation, ends);
      solve_in_box(evaluation, ends, limits, *outcome);
    }
  });
  if (!is_done)
    outcome->rows.push_back({{.zero = Box(instance.equations->size(), Ball::indeterminate())}, out_of_work});
  outcome->work_per_row =
      (evaluation.effort.most_work - evaluation.effort.work) / std::max<long>(std::ssize(outcome->rows), 1);
  sort_rows(outcome->rows);
  return outcome;
}

}  // namespace rmtcert::detail::systems
