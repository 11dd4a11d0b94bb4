#include "systems/solver/piece.hpp"

namespace rmtcert::detail::systems {
namespace {

/// A side spans decades if its ends have a ratio above 2^this, or it holds 0 and reaches beyond the square of that.
constexpr int log2_decades = 4;
/// A side that is this many halvings ahead of another is not cut, or not even shrunk, so that no piece is a sliver.
constexpr long most_lead = 8;
constexpr long most_shrunken_lead = 16;
/// A cut is at 123/256 of a side: off the middle, where solutions tend to lie.
constexpr long cut_share = 123;
constexpr int log2_cut_unit = -8;
/// A shrunken side keeps a margin of 2^this of its old width.
constexpr int log2_margin = -6;

/// Pieces count as touching across a gap of 2^this times the narrower.
constexpr int log2_touching_gap = 5;

bool precedes(const Ball& a, const Ball& b) { return arf_cmp(arb_midref(a.get()), arb_midref(b.get())) < 0; }
Ball width_of(const Piece::Side& side) { return (side.upper - side.lower).midpoint(); }

std::optional<Ball> geometric_cut(const Piece::Side& side) {
  const bool is_upper_larger = precedes(abs(side.lower), abs(side.upper));
  const Ball large = abs(is_upper_larger ? side.upper : side.lower);
  const bool holds_zero = !side.lower.is_positive() && !side.upper.is_negative();
  const Ball small = holds_zero ? Ball(1) : abs(is_upper_larger ? side.lower : side.upper);
  if (!precedes(ldexp(small, holds_zero ? 2 * log2_decades : log2_decades), large)) return std::nullopt;
  return sqrt(small * large).midpoint() * (is_upper_larger ? 1 : -1);
}

}  // namespace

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

std::optional<std::size_t> Piece::side_over_decades() const {
  std::optional<std::size_t> widest;
  double most = 0;
  for (std::size_t j = 0; j < sides.size(); ++j) {
    const std::optional<Ball> middle = geometric_cut(sides[j]);
    const double span = middle ? log(max(abs(sides[j].lower), abs(sides[j].upper)) / abs(*middle)).approximate() : 0;
    if (span > most) widest = j;
    most = std::max(most, span);
  }
  return widest;
}

std::size_t Piece::side_to_cut(const BallMatrix* slopes) const {
  const std::size_t n = sides.size();
  std::vector<double> scores(n);
  for (std::size_t i = 0; slopes != nullptr && n > 1 && i < n; ++i) {
    std::vector<Ball> smears;
    Ball total;
    for (std::size_t j = 0; j < n; ++j)
      total += smears.emplace_back(magnitude_bound(slopes->ball(i, j)) * width_of(sides[j]));
    for (std::size_t j = 0; j < n && total.is_positive(); ++j) scores[j] += (smears[j] / total).approximate();
  }
  const long least = depth();
  const auto rank = [&](std::size_t j) {
    return std::tuple(sides[j].halvings <= least + most_lead, scores[j], -sides[j].halvings);
  };
  std::size_t best = 0;
  for (std::size_t j = 1; j < n; ++j) best = rank(j) > rank(best) ? j : best;
  return best;
}

bool Piece::is_too_narrow(std::size_t side, int bits) const {
  return precedes(ldexp(width_of(sides[side]), bits + log2_cut_unit), abs(sides[side].upper));
}

Piece Piece::cut(std::size_t side) {
  Side& low = sides[side];
  std::optional<Ball> middle = geometric_cut(low);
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
    const bool counts = !geometric_cut(side);  // as in `cut`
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

}  // namespace rmtcert::detail::systems
