// Gaussian integrals in double, as an ordinary adaptive code takes them: a panel is halved until the rule on it agrees
// with the rule on its halves, and is cut at a kink. Nothing here is proved.
#include <deque>
#include <numbers>

#include "systems/evaluation/gauss_rule.hpp"
#include "systems/evaluation/machine.hpp"

namespace rmtcert::detail::systems {
namespace {

constexpr int rough_reach = 12;  // the density is 1e-32 there
constexpr int rough_first_width = 3;
constexpr long rough_points = 12;
constexpr int rough_halvings = 100;
/// A kink this near the end of its panel, in half-widths, is left there.
constexpr double rough_kink_margin = 1e-9;
/// An inner integral is taken to more bits, so that the outer one does not chase its errors.
constexpr int rough_inner_bits = 4;

struct RoughPanel {
  double centre;
  double half;
  std::vector<double> sums;
};

/// By the secant, in half-widths from the centre. A curved condition is left to the halving.
std::optional<double> find_kink(Machine<double>& machine, const Loop& loop, const RoughPanel& panel) {
  for (const Slot slot : loop.conditions) {
    const auto at = [&](double position) {
      return machine.condition(loop, slot, panel.centre + position * panel.half);
    };
    const double left = at(-1), right = at(1);
    const double zero = (left + right) / (left - right);
    if (std::abs(zero) < 1 - rough_kink_margin && std::abs(at(zero)) < rough_kink_margin * std::abs(left - right))
      return zero;
  }
  return std::nullopt;
}

}  // namespace

std::vector<double> integrate(Machine<double>& machine, const Loop& loop) {
  const GaussRule<Interval>& rule = gauss_rule<Interval>(rough_points, Ball::default_bits);
  std::vector<double> sizes(loop.bodies.size());
  const auto measure = [&](double centre, double half) {
    RoughPanel panel = {centre, half, std::vector<double>(sizes.size())};
    for (std::size_t i = 0; i < rule.nodes.size(); ++i) {
      const double z = centre + half * rule.nodes[i].lower;
      const double weight =
          half * rule.weights[i].lower * std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
      const std::vector<double> values = machine.integrand(loop, z);
      for (std::size_t k = 0; k < sizes.size(); ++k) panel.sums[k] += weight * values[k];
    }
    for (std::size_t k = 0; k < sizes.size(); ++k) sizes[k] = std::max(sizes[k], std::abs(panel.sums[k]));
    return panel;
  };
  std::deque<RoughPanel> pending;
  for (int left = -rough_reach; left < rough_reach; left += rough_first_width) {
    pending.push_back(measure(left + rough_first_width / 2.0, rough_first_width / 2.0));
  }
  const double tolerance = std::ldexp(1.0, -machine.effort.goal + (loop.has_inner ? rough_inner_bits : 0));
  std::vector<double> totals(sizes.size());
  for (int halvings = 0; !pending.empty(); pending.pop_front()) {
    const RoughPanel& whole = pending.front();
    const std::optional<double> kink = find_kink(machine, loop, whole);
    const double cut = kink.value_or(0);
    RoughPanel left = measure(whole.centre + whole.half * (cut - 1) / 2, whole.half * (1 + cut) / 2);
    RoughPanel right = measure(whole.centre + whole.half * (cut + 1) / 2, whole.half * (1 - cut) / 2);
    bool differs = kink.has_value();
    for (std::size_t k = 0; k < sizes.size(); ++k) {
      differs = differs || std::abs(left.sums[k] + right.sums[k] - whole.sums[k]) > tolerance * sizes[k];
    }
    if (differs && ++halvings <= rough_halvings) {
      pending.push_back(std::move(left));
      pending.push_back(std::move(right));
    } else {
      for (std::size_t k = 0; k < sizes.size(); ++k) totals[k] += left.sums[k] + right.sums[k];
    }
  }
  return totals;
}

}  // namespace rmtcert::detail::systems
