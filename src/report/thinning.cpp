#include "report/thinning.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace rmtcert::report {
namespace {

using Iterator = std::vector<Spot>::iterator;

bool is_gap(const Spot& spot) { return std::isnan(spot.y); }

void keep_extremes(Iterator first, Iterator last, std::vector<Spot>& piece) {
  const auto [lowest, highest] = std::minmax_element(first, last, [](Spot a, Spot b) { return a.y < b.y; });
  std::array<Iterator, 4> kept{first, std::min(lowest, highest), std::max(lowest, highest), last - 1};
  std::for_each(kept.begin(), std::unique(kept.begin(), kept.end()), [&](Iterator spot) { piece.push_back(*spot); });
}

}  // namespace

std::vector<std::vector<Spot>> thin_curve(std::vector<Spot> spots, int columns) {
  std::erase_if(spots, [](const Spot& spot) { return std::isnan(spot.x); });
  std::stable_sort(spots.begin(), spots.end(), [](Spot a, Spot b) { return a.x < b.x; });
  // All that lies beyond an end of the axis is one column.
  const auto column_of = [columns](Spot spot) { return std::clamp<double>(std::floor(spot.x * columns), -1, columns); };

  std::vector<std::vector<Spot>> pieces;
  bool is_broken = true;
  for (auto first = spots.begin(); first != spots.end();) {
    const auto last = std::find_if(first, spots.end(), [&](Spot spot) { return column_of(spot) != column_of(*first); });
    const bool starts_with_gap = is_gap(*first), ends_with_gap = is_gap(*(last - 1));
    const auto shown_end = std::remove_if(first, last, is_gap);
    if (shown_end != first) {
      if (is_broken || starts_with_gap) pieces.emplace_back();
      keep_extremes(first, shown_end, pieces.back());
    }
    is_broken = ends_with_gap;
    first = last;
  }
  return pieces;
}

std::vector<std::size_t> thin_points(std::span<const Spot> spots, int cells) {
  constexpr double slack = 1e-6;
  const auto is_inside = [](double place) { return place >= -slack && place <= 1 + slack; };
  const auto side = static_cast<std::size_t>(cells) + 1;
  const auto cell_of = [cells](double place) { return static_cast<std::size_t>(std::lround(place * cells)); };

  std::vector<bool> is_taken(side * side);
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    if (!is_inside(spots[i].x) || !is_inside(spots[i].y)) continue;
    const std::size_t cell = cell_of(spots[i].x) * side + cell_of(spots[i].y);
    if (!is_taken[cell]) kept.push_back(i);
    is_taken[cell] = true;
  }
  return kept;
}

}  // namespace rmtcert::report
