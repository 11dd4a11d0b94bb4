#include "systems/evaluation/machine.hpp"

#include <numbers>
#include <utility>

#include "numeric/supervision.hpp"
#include "systems/arithmetic/elementary.hpp"
#include "systems/arithmetic/real.hpp"

namespace rmtcert::detail::systems {
namespace {

/// Sums are pairwise above this length, so that rounding errors and bounds on growth add up slowly.
constexpr std::size_t sequential_terms = 32;
/// Longer sums are not tried in exact arithmetic.
constexpr std::size_t longest_exact_sum = 10'000;
constexpr std::size_t terms_between_reports = 1000;
/// Long rationals are dear, as each result is reduced to its lowest terms.
constexpr long work_per_exact_bit = 10;
/// An interrupt is looked for about once a millisecond.
constexpr int log2_work_between_checks = 20;

template <class T>
T number_as(const Rational& number, int bits) {
  if constexpr (std::is_same_v<T, double>)
    return number.to_double();
  else if constexpr (std::is_same_v<T, Interval>)
    return Interval::of(number);
  else if constexpr (std::is_same_v<T, Asymptote>)
    return Asymptote::constant(Interval::of(number));
  else if constexpr (std::is_same_v<T, Exact>)
    return {number};
  else
    return T{Ball(number, bits)};
}

template <class T>
T pi_as(int bits) {
  const Interval enclosed = {std::numbers::pi, above(std::numbers::pi)};
  if constexpr (std::is_same_v<T, double>)
    return std::numbers::pi;
  else if constexpr (std::is_same_v<T, Interval>)
    return enclosed;
  else if constexpr (std::is_same_v<T, Asymptote>)
    return Asymptote::constant(enclosed);
  else if constexpr (std::is_same_v<T, Exact>)
    return {};
  else
    return T{Ball::pi(bits)};
}

template <class T>
T entry_as(const List& list, std::size_t index, int bits) {
  if constexpr (std::is_same_v<T, double>)
    return list.enclosed[index].lower;
  else if constexpr (std::is_same_v<T, Interval>)
    return list.enclosed[index];
  else if constexpr (std::is_same_v<T, Asymptote>)
    return Asymptote::constant(list.enclosed[index]);
  else if constexpr (std::is_same_v<T, Exact>)
    return {list.exact[index]};
  else
    return T{list.exact.enclose(index, bits)};
}

/// A rough cost of one step in nanoseconds. It only has to keep the limits on work in proportion.
template <class T>
long step_cost(const Step& step, int bits) {
  const bool is_special = step.kind == Step::Kind::apply && !(step.function.op == Op::power && step.function.is_whole);
  const Op op = step.function.op;
  const long dearness = op == Op::erf || op == Op::erfc || op == Op::hazard || op == Op::lognormcdf ? 10 : 1;
  if constexpr (std::is_same_v<T, double>)
    return is_special ? 30 : 4;
  else if constexpr (std::is_same_v<T, Interval>)
    return !is_special ? 20 : is_quick(step.function) ? 200 : 1000;
  else if constexpr (std::is_same_v<T, Ball>)
    return dearness * ball_cost(bits, is_special);
  else if constexpr (std::is_same_v<T, Analytic>)
    return 3 * dearness * ball_cost(bits, is_special);
  else
    return is_special ? 3000 : 250;
}

std::vector<Asymptote> integrate(Machine<Asymptote>& machine, const Loop& loop) {
  std::vector<Asymptote> results = machine.integrand(loop, Asymptote::linear({-1, 1}, 1));
  for (Asymptote& result : results) result = expectation(result);
  return results;
}

/// Changing the sign of every Gaussian keeps their joint law.
std::vector<Exact> integrate(Machine<Exact>& machine, const Loop& loop) {
  std::vector<Exact> results = machine.integrand(loop, {std::nullopt, Parity::odd});
  for (Exact& result : results) {
    if (!loop.is_inner) result = result.parity == Parity::odd ? Exact{0} : Exact{result.number};
  }
  return results;
}

/// Notes a step that is nowhere defined, and follows one side of a pole.
Interval apply_outside_integrals(const Function& function, Interval x, Effort& effort) {
  if (is_outside_domain(function, x)) {
    if (function.is_fixed) {
      throw InputError(
          "a part of the equations that depends on no unknown has no value here: look for a division by zero, "
          "the root of a negative number, or log(a) or a^x with a parameter or an entry a that is not positive");
    }
    effort.is_undefined = effort.is_undefined || !function.is_stand_in;
  }
  const bool is_pole = function.op == Op::power && function.is_whole && function.rounded_exponent < 0;
  if (is_pole && !function.is_stand_in && x.lower < 0 && x.upper > 0) {
    if (const std::optional<bool> is_positive = effort.poles.next()) (*is_positive ? x.lower : x.upper) = 0;
  }
  return apply(function, x);
}

}  // namespace

long ball_cost(int bits, bool is_special) {
  const long words = 1 + bits / 128;
  return is_special ? 1000 + 300 * words * std::lround(std::sqrt(words)) : 60 + 40 * words;
}

void Effort::spend(long amount) {
  const long before = std::exchange(work, work + amount);
  if ((before ^ work) >> log2_work_between_checks != 0) check_interrupt();
  require_room(0);
}

void Effort::require_room(long amount) {
  if (amount <= most_work - work) return;
  kinks = poles = {};  // or the next evaluation would follow one side of a fork alone
  throw OutOfWork();
}

template <class T>
std::vector<T> Machine<T>::evaluate(std::span<const T> point) {
  unknowns_ = point;
  run(tape.steps);
  std::vector<T> results;
  results.reserve(tape.results.size());
  for (const Slot slot : tape.results) results.push_back(slots[slot]);
  return results;
}

template <class T>
std::vector<T> Machine<T>::integrand(const Loop& loop, T gaussian) {
  slots[loop.variables.front()] = std::move(gaussian);
  ++open_integrals;
  run(loop.steps);
  --open_integrals;
  std::vector<T> values;
  values.reserve(loop.bodies.size());
  for (const Slot slot : loop.bodies) values.push_back(slots[slot]);
  return values;
}

template <class T>
T Machine<T>::condition(const Loop& loop, Slot slot, T gaussian) {
  slots[loop.variables.front()] = std::move(gaussian);
  ++open_integrals;
  for (const Step& step : loop.steps) {
    if (step.kind != Step::Kind::loop && step.result <= slot) slots[step.result] = compute(step);
  }
  --open_integrals;
  return slots[slot];
}

template <class T>
void Machine<T>::run(const std::vector<Step>& steps) {
  long cost = 0;
  for (const Step& step : steps) {
    cost += step_cost<T>(step, bits);
    if (step.kind == Step::Kind::loop) {
      reduce(tape.loops[step.first]);
    } else {
      slots[step.result] = pinned && pinned->first == step.result ? pinned->second : compute(step);
    }
    if constexpr (std::is_same_v<T, Interval>) {
      if (step.function.is_stand_in && !slots[step.result].is_total && slots[step.third].lower < 0)
        slots[step.result] = Interval::unknown();
    } else if constexpr (std::is_same_v<T, Exact>) {
      if (step.kind != Step::Kind::loop && slots[step.result].number)
        cost += work_per_exact_bit * slots[step.result].number->height_bits();
    }
  }
  effort.spend(cost);
}

template <class T>
inline T Machine<T>::compute(const Step& step) {
  switch (step.kind) {
    case Step::Kind::add:
      return slots[step.first] + slots[step.second];
    case Step::Kind::multiply:
      return multiply(slots[step.first], slots[step.second]);
    case Step::Kind::apply:
      if constexpr (std::is_same_v<T, Interval>) {
        if (open_integrals == 0) return apply_outside_integrals(step.function, slots[step.first], effort);
      }
      return systems::apply(step.function, slots[step.first]);
    case Step::Kind::choose: {
      const std::optional<bool> is_above = side_taken(step);
      T chosen = choose(slots[step.first], slots[is_above.value_or(true) ? step.second : step.third],
                        slots[is_above.value_or(false) ? step.second : step.third]);
      if constexpr (std::is_same_v<T, Interval>) {
        if (step.is_nonnegative) chosen = narrowed(chosen, {0, infinity});
      } else if constexpr (std::is_same_v<T, Asymptote>) {
        if (step.is_nonnegative) chosen.range = narrowed(chosen.range, {0, infinity});
      }
      return chosen;
    }
    case Step::Kind::unknown:
      return unknowns_[step.first];
    case Step::Kind::parameter:
      return number_as<T>(inputs.parameters[step.first], bits);
    case Step::Kind::pi:
      return pi_as<T>(bits);
    default:
      if constexpr (std::is_same_v<T, double>) return step.function.rounded_exponent;
      if constexpr (std::is_same_v<T, Interval>) {
        const double whole = step.function.rounded_exponent;
        if (step.function.is_whole && std::abs(whole) < 1 / std::numeric_limits<double>::epsilon())
          return Interval::point(whole);
      }
      return number_as<T>(step.function.exponent, bits);
  }
}

/// All the choices that hang on one kink take the same side of it. None if both are taken, or the side is known.
template <class T>
std::optional<bool> Machine<T>::side_taken(const Step& step) {
  bool is_open = false;
  if constexpr (std::is_same_v<T, Interval>) is_open = slots[step.kink].holds_zero();
  if constexpr (std::is_same_v<T, Ball>) is_open = !slots[step.kink].is_nonzero();
  if (step.kink_sign == 0 || !is_open) return std::nullopt;
  const auto [entry, is_new] = kink_sides_.try_emplace(step.kink);
  if (is_new) entry->second = effort.kinks.next();
  return entry->second ? std::optional(*entry->second == (step.kink_sign > 0)) : std::nullopt;
}

template <class T>
void Machine<T>::reduce(const Loop& loop) {
  const std::size_t count = loop.lists.empty() ? 0 : inputs.lists[loop.lists.front()]->exact.size();
  std::vector<T> results = loop.kind == Leaf::Kind::expectation ? integrate(*this, loop) : sum(loop, 0, count);
  for (std::size_t k = 0; k < results.size(); ++k) {
    if (loop.kind == Leaf::Kind::mean) results[k] = multiply(results[k], number_as<T>(Rational(1) / count, bits));
    slots[loop.results[k]] = std::move(results[k]);
  }
}

template <class T>
std::vector<T> Machine<T>::sum(const Loop& loop, std::size_t begin, std::size_t end) {
  if constexpr (std::is_same_v<T, Exact>) {
    if (end - begin > longest_exact_sum)
      return {loop.bodies.size(), {std::nullopt, loop.is_inner ? Parity::none : Parity::even}};
  }
  std::vector<T> totals;
  if constexpr (std::is_same_v<T, Interval>) {
    const auto& groups = inputs.lists[loop.lists.front()]->groups;
    if (effort.goal <= List::coarse_goal && loop.lists.size() == 1 && !groups.empty()) {
      totals.resize(loop.bodies.size());
      // The entries of a group may lie on both sides of a pole.
      const Forks poles = std::exchange(effort.poles, {});
      for (const auto& [range, count] : groups) {
        slots[loop.variables.front()] = range;
        run(loop.steps);
        for (std::size_t k = 0; k < totals.size(); ++k)
          totals[k] = totals[k] + Interval::point(count) * slots[loop.bodies[k]];
      }
      effort.poles = poles;
      return totals;
    }
  }
  if (end - begin > sequential_terms) {
    const std::size_t middle = begin + (end - begin) / 2;
    totals = sum(loop, begin, middle);
    const std::vector<T> rest = sum(loop, middle, end);
    for (std::size_t k = 0; k < totals.size(); ++k) totals[k] = totals[k] + rest[k];
    if (effort.shows_progress && loop.is_top && end - begin > terms_between_reports) {
      report_progress("summing", end, inputs.lists[loop.lists.front()]->exact.size());
    }
    return totals;
  }
  totals.resize(loop.bodies.size());
  for (std::size_t index = begin; index < end; ++index) {
    for (std::size_t k = 0; k < loop.lists.size(); ++k) {
      slots[loop.variables[k]] = entry_as<T>(*inputs.lists[loop.lists[k]], index, bits);
    }
    run(loop.steps);
    for (std::size_t k = 0; k < totals.size(); ++k) {
      totals[k] = index == begin ? slots[loop.bodies[k]] : totals[k] + slots[loop.bodies[k]];
    }
  }
  return totals;
}

template struct Machine<double>;
template struct Machine<Interval>;
template struct Machine<Ball>;
template struct Machine<Analytic>;
template struct Machine<Asymptote>;
template struct Machine<Exact>;

}  // namespace rmtcert::detail::systems
