#include "laws/hazards.hpp"

#include <fmt/core.h>

#include <cmath>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

constexpr int estimate_bits = 192;
/// More bulks than this are sampled for hard points, and not marked on a plot.
constexpr std::size_t most_bulks = 8;

}  // namespace

std::vector<HardPoint> hard_points(const LawModel& model) {
  std::vector<HardPoint> points;
  const auto add = [&](double x, std::string region) {
    if (std::isnormal(x) && (x > 0 || !model.is_nonnegative())) points.push_back({{x}, std::move(region)});
  };
  const std::vector<Bulk>& bulks = support_of(model).bulks;
  const std::size_t stride = bulks.size() / most_bulks + 1;
  for (std::size_t k = 0; k < bulks.size(); k += stride) {
    const double left = bulks[k].left.enclose(estimate_bits).approximate();
    const double right = bulks[k].right.enclose(estimate_bits).approximate();
    const double previous = k == 0 ? 0 : bulks[k - 1].right.enclose(estimate_bits).approximate();
    if (k > 0 || model.is_nonnegative()) add((previous + left) / 2, fmt::format("the gap below bulk {}", k + 1));
    for (const double part : {0.25, 0.5, 0.75}) add(left + part * (right - left), fmt::format("bulk {}", k + 1));
    for (const double distance : {1e-3, 1e-6, 1e-9, 1e-12, 1e-15}) {
      if (left == 0) add(right * distance * distance, fmt::format("{:g} from the hard edge", distance * distance));
      add(left * (1 - std::copysign(distance, left)), fmt::format("{:g} outside edge {}", distance, 2 * k + 1));
      add(left * (1 + std::copysign(distance, left)), fmt::format("{:g} inside edge {}", distance, 2 * k + 1));
      add(right * (1 - std::copysign(distance, right)), fmt::format("{:g} inside edge {}", distance, 2 * k + 2));
      add(right * (1 + std::copysign(distance, right)), fmt::format("{:g} outside edge {}", distance, 2 * k + 2));
    }
  }
  if (!bulks.empty()) {
    const double last = bulks.back().right.enclose(estimate_bits).approximate();
    for (const double factor : {2.0, 1e8}) add(std::abs(last) * factor, "beyond the support");
  }
  return points;
}

std::vector<Landmark> edge_landmarks(const LawModel& model) {
  try {
    const std::vector<Bulk>& bulks = support_of(model).bulks;
    if (bulks.size() > most_bulks) return {};
    std::vector<Landmark> edges;
    for (const Bulk& bulk : bulks) {
      for (const Real& edge : {bulk.left, bulk.right}) {
        edges.push_back({edge.enclose(estimate_bits).approximate(), {}, fmt::format("edge {}", edges.size() + 1)});
      }
    }
    return edges;
  } catch (const UndecidedError&) {
    return {};
  }
}

}  // namespace rmtcert::detail
