#include "systems/evaluation/cells.hpp"

#include <bit>

namespace rmtcert::detail::systems {
namespace {

// Only the cost and the width of the result depend on these.
/// Ends of cells are multiples of 1/this, and at first of 1/2.
constexpr int ticks_per_unit = 128;
constexpr int first_cell_ticks = ticks_per_unit / 2;
constexpr int farthest_cell = 16;
/// Cells are not tried unless some argument has at least this relative width.
constexpr double narrowest_argument = 1e-3;
/// So many cells cost about as much as the Gauss-Legendre rules.
constexpr int most_line_cells = 700;
/// One of the first cells may add this share of the width that the arguments cause. About six of them matter.
constexpr double cell_share = 1.0 / 32;
/// A body that the arguments hardly move is allowed this share of the largest relative width among the others.
constexpr double still_body_share = 1.0 / 4;

/// Of the cell from `tick` to `tick + ticks`, which does not have 0 inside.
Interval cell_mass(int tick, int ticks) {
  static const std::vector<Interval> upper_tails = [] {
    const Interval scale = apply(Function::of(Op::power, Rational(-1, 2)), Interval::point(2));
    std::vector<Interval> tails;
    for (int k = 0; k <= farthest_cell * ticks_per_unit; ++k) {
      const Interval t = Interval::point(static_cast<double>(k) / ticks_per_unit);
      tails.push_back(Interval::point(0.5) * apply(Op::erfc, t * scale));
    }
    return tails;
  }();
  const auto inner = static_cast<std::size_t>(tick < 0 ? -tick - ticks : tick);
  return upper_tails[inner] - upper_tails[inner + static_cast<std::size_t>(ticks)];
}

Interval cell_at(int tick, int ticks) {
  return {static_cast<double>(tick) / ticks_per_unit, static_cast<double>(tick + ticks) / ticks_per_unit};
}

double extent_of(const Interval& x) { return x.upper - x.lower; }

struct FirstCell {
  int tick;
  std::vector<Interval> ranges;
  std::vector<double> excess;  ///< what its width adds to that of each integral, by estimate
  int parts = 1;
};

/// Chooses into how many parts to cut each cell. None if they would be too many.
std::optional<std::vector<FirstCell>> plan_cells(Machine<Interval>& machine, const Loop& loop, int last_tick) {
  const std::size_t count = loop.bodies.size();
  std::vector<double> widths(count), sizes(count);
  std::vector<FirstCell> cells;
  for (int tick = -last_tick; tick < last_tick; tick += first_cell_ticks) {
    FirstCell cell = {tick, machine.integrand(loop, cell_at(tick, first_cell_ticks))};
    const std::vector<Interval> values = machine.integrand(loop, cell_at(tick + first_cell_ticks / 2, 0));
    const double mass = cell_mass(tick, first_cell_ticks).upper;
    for (std::size_t k = 0; k < count; ++k) {
      if (!values[k].is_bounded() || !cell.ranges[k].is_bounded()) return std::nullopt;
      widths[k] += mass * extent_of(values[k]);
      sizes[k] += mass * abs(values[k]).upper;
      cell.excess.push_back(mass * (extent_of(cell.ranges[k]) - extent_of(values[k])));
    }
    cells.push_back(std::move(cell));
  }
  double relative_width = 0;
  for (std::size_t k = 0; k < count; ++k) relative_width = std::max(relative_width, widths[k] / sizes[k]);
  int total = 0;
  for (FirstCell& cell : cells) {
    double parts = 1;
    for (std::size_t k = 0; k < count; ++k) {
      const double allowed = cell_share * std::max(widths[k], still_body_share * relative_width * sizes[k]);
      parts = std::max(parts, cell.excess[k] / allowed);
    }
    if (parts > 2 * first_cell_ticks) return std::nullopt;
    total += cell.parts = std::min(static_cast<int>(std::bit_ceil(static_cast<unsigned>(parts))), first_cell_ticks);
  }
  return total <= most_line_cells ? std::optional(std::move(cells)) : std::nullopt;
}

}  // namespace

std::optional<std::vector<Interval>> integrate_by_cells(Machine<Interval>& machine, const Loop& loop, double reach) {
  const auto is_wide = [&](Slot slot) {
    return extent_of(machine.slots[slot]) > narrowest_argument * abs(machine.slots[slot]).upper;
  };
  if (reach > farthest_cell || std::none_of(loop.imports.begin(), loop.imports.end(), is_wide)) return std::nullopt;
  const std::optional<std::vector<FirstCell>> cells =
      plan_cells(machine, loop, static_cast<int>(reach) * ticks_per_unit);
  if (!cells) return std::nullopt;
  std::vector<Interval> totals(loop.bodies.size());
  for (const FirstCell& cell : *cells) {
    const int ticks = first_cell_ticks / cell.parts;
    for (int tick = cell.tick; tick < cell.tick + first_cell_ticks; tick += ticks) {
      const std::vector<Interval> ranges =
          cell.parts == 1 ? cell.ranges : machine.integrand(loop, cell_at(tick, ticks));
      const Interval mass = cell_mass(tick, ticks);
      for (std::size_t k = 0; k < totals.size(); ++k) totals[k] = totals[k] + mass * ranges[k];
    }
  }
  return totals;
}

}  // namespace rmtcert::detail::systems
