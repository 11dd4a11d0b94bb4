#include "systems/solver/piece.hpp"

#include <map>

namespace rmtcert::detail::systems {
namespace {

/// A side spans decades if its ends have a ratio above 2^this, or it holds 0 and reaches beyond the square of that.
constexpr int log2_decades = 4;
/// A side that is this many halvings ahead of another is not cut, or not even shrunk, so that no piece is a sliver.
constexpr long most_lead = 8;
constexpr long most_shrunken_lead = 16;
/// Cutting a side of less weight would double the pieces, and narrow no equation.
constexpr double light_weight = 1.0 / 256;
/// A cut is at 123/256 of a side: off the middle, where solutions tend to lie.
constexpr long cut_share = 123;
constexpr int log2_cut_unit = -8;
/// A shrunken side keeps a margin of 2^this of its old width.
constexpr int log2_margin = -6;

/// A side is even if F changes by less than `even_change` of itself over the `low_share` of the side that is nearest 0.
constexpr double even_change = 0x1p-8;
constexpr double low_share = 0x1p-16;
/// Where the other sides are held meanwhile: at no simple point, as F may vanish there.
constexpr double probed_share = 0.382;

/// Pieces count as touching across a gap of 2^this times the narrower.
constexpr int log2_touching_gap = 5;

bool precedes(const Ball& a, const Ball& b) { return arf_cmp(arb_midref(a.get()), arb_midref(b.get())) < 0; }
Ball width_of(const Piece::Side& side) { return (side.upper - side.lower).midpoint(); }

}  // namespace

std::optional<Ball> Piece::Side::geometric_middle() const {
  const bool is_upper_larger = precedes(abs(lower), abs(upper));
  const Ball large = abs(is_upper_larger ? upper : lower);
  const bool holds_zero = !lower.is_positive() && !upper.is_negative();
  const Ball small = holds_zero ? Ball(1) : abs(is_upper_larger ? lower : upper);
  if (!precedes(ldexp(small, holds_zero ? 2 * log2_decades : log2_decades), large)) return std::nullopt;
  return sqrt(small * large).midpoint() * (is_upper_larger ? 1 : -1);
}

Box Piece::box() const {
  Box result;
  result.reserve(sides.size());
  for (const Side& side : sides) result.push_back(hull(side.lower, side.upper));
  return result;
}

std::vector<Interval> Piece::intervals() const {
  std::vector<Interval> result;
  result.reserve(sides.size());
  for (const Side& side : sides) result.push_back({Interval::of(side.lower).lower, Interval::of(side.upper).upper});
  return result;
}

long Piece::depth() const {
  long least = sides.front().halvings;
  for (const Side& side : sides) least = std::min(least, side.halvings);
  return least;
}

std::vector<std::size_t> Piece::sides_over_decades() const {
  std::multimap<double, std::size_t, std::greater<>> by_span;
  for (std::size_t j = 0; j < sides.size(); ++j) {
    if (const std::optional<Ball> middle = sides[j].geometric_middle())
      by_span.emplace(log(max(abs(sides[j].lower), abs(sides[j].upper)) / abs(*middle)).approximate(), j);
  }
  std::vector<std::size_t> result;
  for (const auto& entry : by_span) result.push_back(entry.second);
  return result;
}

std::vector<double> Piece::weights(const BallMatrix& slopes) const {
  const std::size_t n = sides.size();
  std::vector<double> result(n);
  for (std::size_t i = 0; n > 1 && i < n; ++i) {
    std::vector<Ball> smears;
    Ball total;
    for (std::size_t j = 0; j < n; ++j)
      total += smears.emplace_back(magnitude_bound(slopes.ball(i, j)) * width_of(sides[j]));
    for (std::size_t j = 0; j < n && total.is_positive(); ++j) result[j] += (smears[j] / total).approximate();
  }
  return result;
}

void Piece::excuse_light_sides(const std::vector<double>& weights) {
  std::optional<long> least;
  for (std::size_t j = 0; j < sides.size(); ++j) {
    if (weights[j] >= light_weight) least = std::min(sides[j].halvings, least.value_or(sides[j].halvings));
  }
  for (Side& side : sides) side.halvings = std::max(side.halvings, least.value_or(0));
}

std::size_t Piece::side_to_cut(const std::vector<double>& weights) const {
  const long least = depth();
  const auto rank = [&](std::size_t j) {
    return std::tuple(sides[j].halvings <= least + most_lead, weights[j], -sides[j].halvings);
  };
  std::size_t best = 0;
  for (std::size_t j = 1; j < sides.size(); ++j) best = rank(j) > rank(best) ? j : best;
  return best;
}

bool Piece::is_too_narrow(std::size_t side, int bits) const {
  return precedes(ldexp(width_of(sides[side]), bits + log2_cut_unit), abs(sides[side].upper));
}

Piece Piece::cut(std::size_t side) {
  Side& low = sides[side];
  std::optional<Ball> middle = low.is_even ? std::nullopt : low.geometric_middle();
  if (!middle) {
    const int bits = std::max(Evaluation::bits_for(goal), low.lower.bits());
    middle = (low.lower.at_bits(bits) + ldexp(width_of(low) * cut_share, log2_cut_unit)).midpoint();
    ++low.halvings;
  }
  Piece high = *this;
  high.sides[side].lower = low.upper = *middle;
  return high;
}

bool Piece::shrink_to(const Box& image) {
  const long least = depth();
  bool has_gained = false;
  for (std::size_t j = 0; j < sides.size(); ++j) {
    Side& side = sides[j];
    if (!image[j].is_finite() || side.halvings > least + most_shrunken_lead) continue;
    const Ball before = width_of(side);
    const Ball kept = image[j].widened(ldexp(before, log2_margin));
    Side shrunk = side;
    if (precedes(side.lower, lower_end(kept))) shrunk.lower = lower_end(kept);
    if (precedes(upper_end(kept), side.upper)) shrunk.upper = upper_end(kept);
    if (!precedes(shrunk.lower, shrunk.upper)) continue;
    const bool counts = side.is_even || !side.geometric_middle();  // as in `cut`
    for (Ball width = ldexp(width_of(shrunk), 1); counts && precedes(width, before); width = ldexp(width, 1))
      ++shrunk.halvings;
    has_gained = has_gained || shrunk.halvings > side.halvings;
    side = std::move(shrunk);
  }
  return has_gained;
}

bool Piece::touches(const Piece& other) const {
  for (std::size_t j = 0; j < sides.size(); ++j) {
    const Ball reach = ldexp(min(width_of(sides[j]), width_of(other.sides[j])), log2_touching_gap);
    if (precedes(sides[j].upper + reach, other.sides[j].lower) ||
        precedes(other.sides[j].upper + reach, sides[j].lower))
      return false;
  }
  return true;
}

void Piece::absorb(const Piece& other) {
  for (std::size_t j = 0; j < sides.size(); ++j) {
    if (precedes(other.sides[j].lower, sides[j].lower)) sides[j].lower = other.sides[j].lower;
    if (precedes(sides[j].upper, other.sides[j].upper)) sides[j].upper = other.sides[j].upper;
  }
}

bool seems_even(Evaluation& evaluation, const Piece& piece, std::size_t side) {
  if (piece.sides.size() == 1 || evaluation.instance.is_costly()) return false;
  std::vector<double> point;
  for (const Piece::Side& other : piece.sides) {
    const double lower = other.lower.approximate(), upper = other.upper.approximate();
    const std::optional<Ball> middle = other.geometric_middle();
    point.push_back(middle ? std::clamp(0.0, lower, upper) +
                                 std::copysign(low_share * (upper - lower), middle->approximate())
                           : lower + probed_share * (upper - lower));
  }
  if (!std::isnormal(point[side])) return false;
  const std::vector<double> high = evaluation.run(evaluation.equations.residuals, point);
  const auto is_alike_at = [&](double x) {
    point[side] = x;
    return std::ranges::equal(high, evaluation.run(evaluation.equations.residuals, point), [](double a, double b) {
      return (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= even_change * std::min(std::abs(a), std::abs(b));
    });
  };
  const Piece::Side& own = piece.sides[side];
  const double middle = own.geometric_middle()->approximate();
  return (std::abs(middle) >= std::abs(point[side]) || is_alike_at(middle)) &&
         is_alike_at(std::clamp(0.0, own.lower.approximate(), own.upper.approximate()));
}

}  // namespace rmtcert::detail::systems
