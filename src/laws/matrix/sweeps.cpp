#include "laws/matrix/sweeps.hpp"

#include "laws/matrix/scaling.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// Most unknowns of a large pencil are 0 at e = 0, with the diagonal entries beside them, and hold only rounding
/// errors.
std::vector<double> balanced_scales(const Layout& layout, const std::vector<Square<Rough>>& g) {
  std::vector<double> scales;
  for (std::size_t b = 0; b < g.size(); ++b) {
    const std::vector<double> nodes = node_scales(g[b]);
    for (const auto& [p, q] : layout.blocks[b].unknowns) scales.push_back(nodes[p] + nodes[q]);
  }
  return scales;
}

}  // namespace

Swept sweep_down(const Equation<Rough>& equation, const Rough& z, double level) {
  constexpr std::size_t falling_sweeps = 480;
  constexpr std::size_t sweeps_per_test = 20;
  constexpr double fall = 0.25;    // bits in each
  constexpr double settled = -20;  // log2 of a relative change from which Newton's method needs one or two steps
  const std::size_t count = equation.layout->unknown_count;
  // The rest cost about as much as a few such steps.
  const std::size_t most_sweeps = falling_sweeps + std::min<std::size_t>(count * count / 4, 4000);
  Swept point{std::vector<Rough>(count + 2), std::vector<double>(count)};
  point.variables[count] = z;
  for (std::size_t sweep = 0; sweep < most_sweeps; ++sweep) {
    check_interrupt();
    point.variables.back() = std::exp2(level - fall * static_cast<double>(std::min(sweep, falling_sweeps)));
    const Image<Rough> image = equation.image(point.variables, 0, std::numeric_limits<double>::digits);
    for (std::size_t j = 0; j < count; ++j) point.variables[j] = (point.variables[j] + image.unknowns[j]) / 2.0;
    if (sweep < falling_sweeps || sweep % sweeps_per_test != 0) continue;
    point.scales = balanced_scales(*equation.layout, image.g);
    double change = -HUGE_VAL;
    for (std::size_t j = 0; j < count; ++j) {
      change = std::max(change, log_size(image.unknowns[j] - point.variables[j]) - point.scales[j]);
    }
    if (change < settled) break;
  }
  return point;
}

}  // namespace rmtcert::detail::matrix
