#include "systems/solver/propagation.hpp"

#include <numeric>

namespace rmtcert::detail::systems {
namespace {

using Sides = std::vector<Interval>;

/// A power is undone only if its exponent is written with at most so many bits.
constexpr long longest_undone_exponent = 16;

/// Cuts down the values that one run of a tape has left in its slots. Each function is false if nothing is left.
class Backward {
 public:
  explicit Backward(std::vector<Interval> slots) : slots_(std::move(slots)), is_cut_(slots_.size()) {}

  bool cut(Slot slot, const Interval& allowed) {
    Interval& value = slots_[slot];
    if (allowed.lower <= value.lower && value.upper <= allowed.upper) return true;
    is_cut_[slot] = true;
    value = {std::max(value.lower, allowed.lower), std::min(value.upper, allowed.upper), value.is_total};
    return value.lower <= value.upper;
  }

  bool undo(const Step& step, Sides& box) {
    // The operands of a stand-in need not be defined at a solution.
    if (step.kind == Step::Kind::loop || step.function.is_stand_in) return true;
    const Interval result = slots_[step.result];
    if (!is_cut_[step.result] && result.is_total) return true;
    switch (step.kind) {
      case Step::Kind::unknown:
        box[step.first] = result;
        return true;
      case Step::Kind::add:
        return cut(step.first, result - slots_[step.second]) && cut(step.second, result - slots_[step.first]);
      case Step::Kind::multiply:
        return cut_factor(step.first, result, slots_[step.second]) &&
               cut_factor(step.second, result, slots_[step.first]);
      case Step::Kind::apply:
        if (step.function.op == Op::exp) return cut(step.first, apply(Op::log, result));
        if (step.function.op == Op::log) return cut(step.first, apply(Op::exp, result));
        return step.function.op != Op::power || cut_base(step.first, result, step.function);
      default:
        return true;
    }
  }

 private:
  bool cut_factor(Slot factor, const Interval& product, const Interval& other) {
    return (product.holds_zero() && other.holds_zero()) || cut(factor, product * reciprocal(other));
  }

  bool cut_base(Slot base, const Interval& power, const Function& function) {
    const Rational& exponent = function.exponent;
    if (exponent.is_zero() || exponent.height_bits() > longest_undone_exponent) return true;
    const Interval size = apply(Function::of(Op::power, 1 / exponent), abs(power));
    const bool is_odd = function.is_whole && std::fmod(function.rounded_exponent, 2) != 0;
    const bool may_be_positive = slots_[base].upper >= size.lower && !(is_odd && power.upper < 0);
    const bool may_be_negative = function.is_whole && slots_[base].lower <= -size.lower && !(is_odd && power.lower > 0);
    if (may_be_positive && may_be_negative) return cut(base, hull(size, -size));
    return (may_be_positive || may_be_negative) && cut(base, may_be_positive ? size : -size);
  }

  std::vector<Interval> slots_;
  std::vector<bool> is_cut_;
};

/// The part of the box where the tape is defined, and each of its results lies in the matching one of `allowed`.
/// Only the sides of poles that the Effort names are followed.
std::optional<Sides> on_one_side(Evaluation& evaluation, const Tape& tape, const Sides& allowed, Sides box) {
  Effort& effort = evaluation.effort;
  effort.is_undefined = false;
  Machine<Interval> machine(tape, evaluation.instance.inputs, effort, Evaluation::bits_for(effort.goal));
  machine.evaluate(box);
  if (effort.is_undefined) return std::nullopt;
  Backward backward(std::move(machine.slots));
  for (std::size_t k = 0; k < allowed.size(); ++k) {
    if (!backward.cut(tape.results[k], allowed[k])) return std::nullopt;
  }
  const bool is_possible =
      std::all_of(tape.steps.rbegin(), tape.steps.rend(), [&](const Step& step) { return backward.undo(step, box); });
  return is_possible ? std::optional(std::move(box)) : std::nullopt;
}

std::optional<Sides> on_all_sides(Evaluation& evaluation, const Tape& tape, const Sides& allowed, const Sides& box) {
  std::optional<Sides> kept;
  evaluation.effort.poles.follow_all([&] {
    std::optional<Sides> part = on_one_side(evaluation, tape, allowed, box);
    for (std::size_t j = 0; part && kept && j < box.size(); ++j) (*part)[j] = hull((*part)[j], (*kept)[j]);
    if (part) kept = std::move(part);
  });
  return kept;
}

/// A strict requirement fails where its margin is at most 0, which no closed interval of allowed values can say.
bool fails_strictly(Evaluation& evaluation, const Sides& box, int goal) {
  const std::vector<Requirement>& requirements = evaluation.equations.requirements;
  const Sides margins = evaluation.run(evaluation.equations.margins, box, goal);
  return !std::equal(
      margins.begin(), margins.end(), requirements.begin(),
      [](const Interval& margin, const Requirement& wanted) { return margin.upper > 0 || wanted.allows_equality; });
}

}  // namespace

std::optional<Sides> propagate(Evaluation& evaluation, Sides box, int goal) {
  const Equations& equations = evaluation.equations;
  evaluation.effort.goal = goal;
  if (const std::size_t count = equations.requirements.size(); count > 0) {
    std::optional<Sides> kept = on_all_sides(evaluation, equations.margins, Sides(count, {0, infinity}), box);
    if (!kept || fails_strictly(evaluation, *kept, goal)) return std::nullopt;
    box = *std::move(kept);
  }
  const Sides zeros(box.size());
  const std::optional<Sides> kept = on_all_sides(evaluation, equations.residuals, zeros, box);
  return kept && equations.cleared ? on_all_sides(evaluation, *equations.cleared, zeros, *kept) : kept;
}

// At a solution x, 0 = F_i(centre) + the sum over k of J_ik (x_k - centre_k), for some J in `slopes`.
std::optional<Box> narrow_by_rows(Box box, const Box& centre, const std::vector<Ball>& value,
                                  const BallMatrix& slopes) {
  for (std::size_t i = 0; i < box.size(); ++i) {
    if (!slopes.ball(i, i).is_finite() || !value[i].is_finite()) continue;
    std::vector<Ball> terms;
    for (std::size_t k = 0; k < box.size(); ++k) terms.push_back(slopes.ball(i, k) * (box[k] - centre[k]));
    if (std::accumulate(terms.begin(), terms.end(), value[i]).is_nonzero()) return std::nullopt;
    for (std::size_t j = 0; j < box.size(); ++j) {
      const Ball slope = slopes.ball(i, j);
      if (!slope.is_nonzero()) continue;
      Ball rest = value[i];
      for (std::size_t k = 0; k < box.size(); ++k) {
        if (k != j) rest += terms[k];
      }
      const Ball allowed = centre[j] - rest / slope;
      if (!allowed.overlaps(box[j])) return std::nullopt;
      box[j] = intersection(box[j], allowed);
    }
  }
  return box;
}

}  // namespace rmtcert::detail::systems
