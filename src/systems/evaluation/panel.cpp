#include "systems/evaluation/panel.hpp"

#include "numeric/ball_bounds.hpp"
#include "systems/evaluation/gauss_rule.hpp"
#include "systems/evaluation/tail.hpp"

namespace rmtcert::detail::systems {
namespace {

/// A larger ellipse is tried while the rule has more points than this, which is about the cost of trying.
constexpr long points_worth_saving = 8;
/// The first ellipse of a narrow panel reaches about 2^this from it, where few integrands have a singularity.
constexpr int log2_first_reach = -3;
/// Inner expectations are cut in cells as wide as the outer panel, within these limits, and in at most so many.
constexpr double widest_cell = 0.5;
constexpr double narrowest_cell = 1.0 / 32;
constexpr double most_cells = 4000;
/// What an inner expectation leaves out, once widened, aims at this many bits below its integrand.
constexpr int cutoff_slack_bits = 16;

long log2_above(const Ball& x) { return arf_abs_bound_lt_2exp_si(arb_midref(magnitude_bound(x).get())); }

/// Bounds on each body times the density, inside the ellipse with rho = 2^log2_rho. Empty if it is not proved analytic.
std::vector<Ball> bound_around(Machine<Analytic>& machine, const Loop& loop, const Panel& panel, int log2_rho,
                               bool& is_smooth) {
  const Ball centre = panel.centre.at_bits(machine.bits);
  const Ball half = panel.half.at_bits(machine.bits);
  const Ball rho = ldexp(Ball(1), log2_rho);
  const Ball along = ldexp(rho + 1 / rho, -1) * half;
  const Ball across = ldexp(rho - 1 / rho, -1) * half;
  const Ball nearest = max(abs(centre) - along, 0);
  const Ball density = exp(ldexp(across * across - nearest * nearest, -1)) / 2;  // as sqrt(2 pi) > 2
  std::vector<Ball> bounds;
  for (const Analytic& value :
       machine.integrand(loop, {centre.widened(half), ComplexBall(centre.widened(along), Ball().widened(across))})) {
    is_smooth = is_smooth && value.real.is_finite();
    if (!is_smooth || !value.complex().is_finite()) return {};
    bounds.push_back(magnitude_bound(magnitude_bound(value.complex()) * density));
  }
  return bounds;
}

/// For rho >= 2 the bound of gauss_rule.hpp is below 2^3 M rho^-2n, on a panel of half-width 1. The cut-off of inner
/// expectations moves the integral and the rule's sum each by at most 2^2 M 2^-margin.
std::optional<PanelRule> rule_for(const std::vector<Ball>& bounds, const std::vector<Ball>& tolerances,
                                  const Loop& loop, const Panel& panel, int log2_rho, int goal) {
  constexpr int log2_constant = 3;
  if (bounds.empty()) return std::nullopt;
  long bits_wanted = 0;
  for (std::size_t k = 0; k < bounds.size(); ++k) {
    if (bounds[k].is_zero()) continue;
    bits_wanted = std::max(bits_wanted, log2_above(ldexp(bounds[k], panel.log2_half + log2_constant) / tolerances[k]));
  }
  if (bits_wanted > (loop.has_inner ? cutoff_margin(goal) : log2_rho * cutoff_margin(goal))) return std::nullopt;
  PanelRule rule = {usual_degree(bits_wanted / (2L * log2_rho) + 1)};
  for (const Ball& bound : bounds) {
    const Ball size = ldexp(bound, panel.log2_half + log2_constant);
    rule.errors.push_back(ldexp(size, -2 * rule.points * log2_rho) +
                          (loop.has_inner ? ldexp(size, -cutoff_margin(goal)) : 0));
  }
  return rule;
}

Analytic normal_density(const Analytic& w, int bits) {
  const Analytic square = apply(Function::of(Op::power, 2), w);
  return apply(Function{Op::exp}, square * Analytic{Ball(Rational(-1, 2), bits)}) *
         Analytic{1 / sqrt(2 * Ball::pi(bits))};
}

}  // namespace

Panel::Panel(Ball from, Ball to)
    : lower(std::move(from)),
      upper(std::move(to)),
      centre(ldexp(lower + upper, -1)),
      half(ldexp(upper - lower, -1)),
      log2_half(static_cast<int>(log2_above(half))) {}

std::optional<PanelRule> find_rule(Machine<Analytic>& machine, const Loop& loop, const Panel& panel,
                                   const std::vector<Ball>& imports, const std::vector<Ball>& tolerances) {
  machine.bits = Ball::default_bits + std::max(-panel.log2_half, 0);
  machine.cell_width = std::clamp(2 * panel.half.approximate(), narrowest_cell, widest_cell);
  for (std::size_t k = 0; k < imports.size(); ++k) machine.slots[loop.imports[k]] = {imports[k].at_bits(machine.bits)};
  bool is_smooth = true;
  const auto attempt = [&](int log2_rho) {
    return rule_for(bound_around(machine, loop, panel, log2_rho, is_smooth), tolerances, loop, panel, log2_rho,
                    machine.effort.goal);
  };
  int log2_rho = std::max(1, log2_first_reach + 2 - panel.log2_half);
  std::optional<PanelRule> best = attempt(log2_rho);
  if (!best) {
    while (!best && is_smooth && log2_rho > 1) best = attempt(log2_rho /= 2);
    return best;
  }
  while (best->points > points_worth_saving) {
    std::optional<PanelRule> wider = attempt(++log2_rho);
    if (!wider || wider->points > best->points) break;
    best = std::move(wider);
  }
  return best;
}

// An inner expectation, as a function of the outer Gaussian z, by a Riemann sum. If its kinks depend on z through
// t = a w + b, it is written as an integral over real t. There they stand still, and w = (t - b) / a is analytic in z.
std::vector<Analytic> integrate(Machine<Analytic>& machine, const Loop& loop) {
  const auto failure = [&] { return std::vector<Analytic>(loop.bodies.size(), {Ball::indeterminate()}); };
  const int bits = machine.bits;
  const int margin = cutoff_margin(machine.effort.goal);
  std::vector<Ball> tolerances;
  for (const Analytic& value : machine.integrand(loop, {Ball::zero(bits)})) {
    const Ball size = abs(value.real.midpoint());
    tolerances.push_back(ldexp(size.is_positive() ? size : Ball(1), -margin - cutoff_slack_bits));
  }
  const Analytic a = loop.carrier ? machine.slots[loop.carrier_slope] : Analytic{Ball(1, bits)};
  const Analytic b = loop.carrier ? machine.slots[*loop.carrier] : Analytic{};
  std::vector<Interval> imports;
  for (const Slot slot : loop.imports) imports.push_back(Interval::of(machine.slots[slot].real));
  if (!a.real.is_nonzero() ||
      !std::all_of(imports.begin(), imports.end(), [](const Interval& x) { return x.is_total; }))
    return failure();
  const std::optional<Tail> tail =
      bound_tail(machine.tape, machine.inputs, machine.effort, loop, imports, tolerances, margin + cutoff_slack_bits);
  if (!tail) return failure();

  const Ball span = b.real.widened(a.real * Ball::from_double(tail->reach, bits));
  const double cells = std::ceil(2 * (span.radius() / abs(a.real.midpoint())).approximate() / machine.cell_width);
  if (!(cells <= most_cells)) return failure();
  const Ball half = span.radius().at_bits(bits) / static_cast<long>(cells);
  const Analytic inverse = apply(Function::of(Op::power, -1), a);
  const Analytic length = inverse * Analytic{half * (a.real.is_positive() ? 2 : -2)};
  const Analytic offset = b * Analytic{-1};
  std::vector<Analytic> totals(loop.bodies.size());
  for (long cell = 1 - static_cast<long>(cells); cell < static_cast<long>(cells); cell += 2) {
    const Analytic t = {(span.midpoint() + half * cell).widened(half)};
    const Analytic w = (t + offset) * inverse;
    if (loop.carrier) machine.pinned = {*loop.carrier, t};
    const std::vector<Analytic> values = machine.integrand(loop, w);
    machine.pinned.reset();
    const Analytic mass = normal_density(w, bits) * length;
    for (std::size_t k = 0; k < totals.size(); ++k) {
      totals[k] = totals[k] + values[k] * mass;
      if (!totals[k].real.is_finite()) return failure();
    }
  }
  for (std::size_t k = 0; k < totals.size(); ++k) {
    // What is left out depends on z even where the sum does not.
    totals[k] = {totals[k].real.widened(tail->bounds[k]), totals[k].complex().widened(ldexp(tail->bounds[k], margin))};
  }
  return totals;
}

}  // namespace rmtcert::detail::systems
