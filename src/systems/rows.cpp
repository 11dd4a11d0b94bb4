// The rows of an Outcome, to any accuracy.
#include "numeric/floating_point_guard.hpp"
#include "numeric/quantity_definition.hpp"
#include "systems/outcome.hpp"

namespace rmtcert::detail::systems {
namespace {

using OutcomePointer = std::shared_ptr<const Outcome>;

/// An enclosure alone would be certified if it were narrow, though nothing need lie in it. So it is made too wide to
/// round to one double, and is given no scale to count digits against.
Enclosure doubtful(const Ball& ball, const std::string& doubt, int bits) {
  constexpr int log2_ulps = -50;
  const Ball blur = ball.is_zero() ? ldexp(Ball(1), -bits) : ldexp(ball, log2_ulps);
  return {.ball = ball.widened(blur), .scale = Ball::indeterminate(), .reason = doubt, .is_last = true};
}

std::vector<Enclosure> enclose_doubtful(const Outcome& outcome, const Row& row, int bits) {
  Evaluation evaluation(outcome.instance, outcome.work_per_row);
  Box ranges = row.root.zero;
  if (is_finite(ranges)) {
    within_work([&] {
      for (const Tape& output : evaluation.equations.outputs)
        ranges.push_back(evaluation.enclose(output, row.root.zero, Evaluation::interval_goal)[0]);
    });
  }
  ranges.resize(evaluation.equations.fields.size(), Ball::indeterminate());
  std::vector<Enclosure> fields;
  for (const Ball& range : ranges) fields.push_back(doubtful(range, row.doubt, bits));
  return fields;
}

Enclosure enclose_output(Evaluation& evaluation, Root& root, const Tape& output, int goal, bool tries_exact) {
  evaluation.effort.failed_integral.reset();
  Enclosure result = Enclosure::of(evaluation.enclose(output, root.zero, goal)[0]);
  if (!result.ball.is_finite()) {
    if (evaluation.effort.failed_integral) refuse_integral(*evaluation.effort.failed_integral);
    result.reason = "this output is not proved to be defined at the solution";
  } else if (tries_exact || !result.ball.is_nonzero()) {
    find_exact_unknowns(evaluation, root, goal);
    if (const std::optional<Rational> number = evaluation.run(output, root.exact)[0].number)
      return Enclosure::exactly(*number, Evaluation::bits_for(goal));
  }
  return result;
}

/// Every attempt at one row has the same `evaluation`, so that their work adds up.
std::vector<Enclosure> enclose_solution(const Outcome& outcome, Evaluation& evaluation, Root& root, int bits) {
  const FloatingPointGuard guard;
  evaluation.effort.shows_progress = true;
  const Equations& equations = evaluation.equations;
  // The first precision is in whole words. Integrals are dear, so they take only the bits that the digits need.
  const bool is_first = bits <= outcome.accuracy.first_bits();
  const int goal = is_first ? std::min(bits, first_goal(outcome.accuracy)) : bits;
  bool has_work = is_first || within_work([&] {
                    narrow(evaluation, root, goal);
                    find_exact_unknowns(evaluation, root, goal);
                  });
  std::vector<Enclosure> fields;
  for (std::size_t j = 0; j < equations.size(); ++j) {
    fields.push_back(root.exact[j].number ? Enclosure::exactly(*root.exact[j].number, bits)
                                          : Enclosure::of(root.zero[j]));
  }
  has_work = has_work && within_work([&] {
               for (const Tape& output : equations.outputs)
                 fields.push_back(enclose_output(evaluation, root, output, goal, !is_first));
             });
  fields.resize(equations.fields.size(), Enclosure::of(Ball::indeterminate()));
  for (std::size_t k = 0; k < fields.size(); ++k) {
    const std::optional<std::size_t> other = equations.fields[k].other_part;
    if (other) fields[k].scale = abs(ComplexBall(fields[k].ball, fields[*other].ball));
    fields[k].is_last =
        !has_work || (outcome.instance.is_costly() && goal >= last_goal(outcome.instance, outcome.accuracy));
    if (!has_work) fields[k].reason = out_of_work;
  }
  return fields;
}

Problem problem_of(const OutcomePointer& outcome, std::size_t number) {
  const Row& row = outcome->rows.at(number);
  if (!row.doubt.empty()) return {[outcome, &row](int bits) { return enclose_doubtful(*outcome, row, bits); }};
  return {[outcome, evaluation = Evaluation(outcome->instance, outcome->work_per_row),
           root = row.root](int bits) mutable { return enclose_solution(*outcome, evaluation, root, bits); }};
}

/// The largest |LEFT - RIGHT|.
Ball residual_at(const Instance& instance, const Box& point, int bits) {
  const FloatingPointGuard guard;
  Evaluation evaluation(instance, work_at_goal(default_work, bits));
  std::vector<Ball> values;
  if (!within_work([&] { values = evaluation.run(evaluation.equations.residuals, point, bits); }))
    return Ball::indeterminate();
  Ball largest;
  for (const Ball& value : values) largest = max(largest, abs(value));
  if (largest.is_finite()) arb_nonnegative_part(largest.get(), largest.get());
  return largest;
}

std::vector<double> other_root_near(const Outcome& outcome, std::span<const double> claimed) {
  const FloatingPointGuard guard;
  Evaluation evaluation(outcome.instance);
  std::optional<Root> root;
  within_work([&] { root = certify_from(evaluation, as_balls(claimed), Evaluation::interval_goal + 1, Start::rough); });
  const auto may_be_it = [&](const Row& row) {
    return !is_finite(row.root.zero) || overlap(row.root.zero, root->zero);
  };
  if (!root || std::any_of(outcome.rows.begin(), outcome.rows.end(), may_be_it)) return {};
  return as_doubles(root->zero);
}

}  // namespace

std::vector<Value> values_of(const OutcomePointer& outcome, std::size_t row) {
  return refine(problem_of(outcome, row), outcome->accuracy);
}

Quantity quantity_of(const OutcomePointer& outcome) {
  const Equations& equations = *outcome->instance.equations;
  const auto row_at = [](const Point& point) { return static_cast<std::size_t>(point[0].exact()->to_long()); };
  QuantityDefinition definition = {
      .name = "solutions", .fields = equations.field_names(), .notes = outcome->notes, .rows = outcome->rows.size()};
  definition.at = [=](const Point& point) { return problem_of(outcome, row_at(point)); };
  definition.is_continuous = false;
  definition.rows_are_alternatives = true;
  definition.root_fields = equations.size();
  if (equations.size() == 0) return Quantity(std::move(definition));
  definition.residual = [=](std::span<const Rational>, std::span<const Rational> claimed, int bits) {
    const int goal = outcome->instance.is_costly() ? first_goal(outcome->accuracy) : bits;
    Box point;
    for (const Rational& x : claimed) point.emplace_back(x, Evaluation::bits_for(goal));
    return residual_at(outcome->instance, point, goal);
  };
  definition.other_root_near = [=](std::span<const double> claimed) { return other_root_near(*outcome, claimed); };
  definition.evidence_names = {"residual"};
  definition.evidence = [=](const Point& point, int) {
    return std::vector{
        residual_at(outcome->instance, outcome->rows.at(row_at(point)).root.zero, first_goal(outcome->accuracy))};
  };
  return Quantity(std::move(definition));
}

}  // namespace rmtcert::detail::systems
