#include "check/conditioning.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "check/comparison.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// A box with a pole at a corner is given up at 2^-gap_bits ulps.
constexpr int gap_bits = 32;
/// A box beside a break loses all but 2^-leap_bits of itself in one cut. A ball overshoots its box by 2^-30 of it, so
/// the rest then stays clear of the break.
constexpr int leap_bits = 24;
/// A quantity without ranges is tried at each whole ulp up to this many, which is the whole of the default rule.
constexpr int whole_ulps_tried = 4;
/// A coordinate at zero is first enclosed in 2^-margin_bits, which holds every move of a binary32 zero too.
constexpr int margin_bits = 100;

/// Edges, cusps and poles of a model with short parameters tend to be short fractions, and only a cut right there
/// shows their value. A fraction counts as short if chance would put one in the segment once in 2^16 times.
Rational cut_of(const Segment& side) {
  constexpr long rarity = 1 << 16;
  Rational simplest;
  fmpq_simplest_between(simplest.get(), side.lower.get(), side.upper.get());
  Rational denominator;
  fmpz_set(&denominator.get()->num, &simplest.get()->den);
  const bool is_short = rarity * denominator * denominator * (side.upper - side.lower) < 1;
  return is_short && side.lower < simplest && simplest < side.upper ? simplest : (side.lower + side.upper) / 2;
}

class MoveSearch {
 public:
  MoveSearch(Neighbourhood& around, std::span<const FieldClaim> claims, const Tolerance& tolerance)
      : around_(around), claims_(claims), tolerance_(tolerance) {}

  Truth run(Coverage& coverage) {
    std::deque<MoveBox> open(around_.boxes().begin(), around_.boxes().end());
    bool is_covered = true;
    bool has_ranges = false;
    for (; !open.empty(); --coverage.boxes_left, open.pop_front()) {
      check_interrupt();
      if (coverage.boxes_left == 0) return Truth::unknown;
      const MoveBox& box = open.front();
      if (is_point(box)) {
        const Truth within = are_within(claims_, around_.values_at(corners_of(box).front()), tolerance_);
        if (within == Truth::yes) return Truth::yes;
        is_covered = is_covered && within == Truth::no;
        continue;
      }
      if (ranges_exclude(box)) continue;
      if (is_explained_in(box)) return Truth::yes;
      if (!has_ranges && around_.ranges_over(box).empty()) {
        coverage.moves_tried = "this quantity encloses no ranges, so only whole ulps were tried";
        return try_points();
      }
      has_ranges = true;
      if (meets_end_of_domain(box)) return Truth::unknown;
      if (is_gap(box)) {
        coverage.moves_tried = "within 2^-32 ulps of a pole, only the ends of the moves were tried";
        continue;
      }
      const std::size_t side = loosest_side(box);
      const auto& [lower, upper] = box[side];
      const Rational leap = ldexp(upper - lower, -leap_bits);
      const Rational cut = side == 0 && around_.is_beside_break(lower)   ? lower + leap
                           : side == 0 && around_.is_beside_break(upper) ? upper - leap
                                                                         : cut_of(box[side]);
      open.emplace_back(box)[side].upper = cut;
      open.emplace_back(box)[side].lower = cut;
    }
    return is_covered ? Truth::no : Truth::unknown;
  }

  bool is_excluded_at_once() {
    const std::vector<MoveBox>& boxes = around_.boxes();
    // The neighbours of zero need thousands of bits, as offsets from an edge, and a box that holds them needs few.
    const Rational margin = ldexp(Rational(1), -margin_bits);
    const bool is_at_zero = around_.centre().size() == 1 && boxes.size() > 1 && around_.reaches_zero(0);
    const MoveBox about_zero{{-margin, margin}};
    if (is_at_zero && ranges_exclude(about_zero)) return true;
    return std::all_of(boxes.begin(), boxes.end(),
                       [&](const MoveBox& box) { return !is_point(box) && ranges_exclude(box); });
  }

 private:
  /// The sign of truth - claim, where that is proved.
  int side_at(const ExactPoint& point, const FieldClaim& claim) {
    const std::vector<Value>& values = around_.values_at(point);
    return values.empty() ? 0 : side_of(values[claim.field], claim.value);
  }

  /// At all these points the claim is out of tolerance, on one side.
  bool misses_alike(std::span<const ExactPoint> points, const FieldClaim& claim) {
    const int side = side_at(points.front(), claim);
    return side != 0 && std::all_of(points.begin(), points.end(), [&](const ExactPoint& point) {
             return side_at(point, claim) == side &&
                    are_within({&claim, 1}, around_.values_at(point), tolerance_) == Truth::no;
           });
  }

  Truth is_within_range(const MoveBox& box, const FieldClaim& claim) {
    const std::vector<Enclosure>& ranges = around_.ranges_over(box);
    return ranges.empty() ? Truth::unknown : is_within(claim.value, ranges[claim.field], tolerance_);
  }

  bool ranges_exclude(const MoveBox& box) {
    return std::any_of(claims_.begin(), claims_.end(),
                       [&](const FieldClaim& claim) { return is_within_range(box, claim) == Truth::no; });
  }

  bool is_explained_in(const MoveBox& box) {
    const std::vector<ExactPoint> corners = corners_of(box);
    for (const ExactPoint& corner : corners) {
      if (are_within(claims_, around_.values_at(corner), tolerance_) == Truth::yes) return true;
    }
    const FieldClaim* unsettled = nullptr;
    for (const FieldClaim& claim : claims_) {
      if (is_within_range(box, claim) == Truth::yes) continue;
      if (unsettled != nullptr) return false;
      unsettled = &claim;
    }
    if (unsettled == nullptr) return true;
    const auto has_corner_on = [&](int side) {
      return std::any_of(corners.begin(), corners.end(),
                         [&](const ExactPoint& corner) { return side_at(corner, *unsettled) == side; });
    };
    return around_.is_continuous() && has_corner_on(-1) && has_corner_on(1);
  }

  /// As at the least ridge. However it is cut, one part will meet that end too, and will have no range.
  bool meets_end_of_domain(const MoveBox& box) {
    const auto is_outside = [&](const ExactPoint& corner) { return around_.values_at(corner).empty(); };
    const auto is_finite = [](const Enclosure& range) { return range.ball.is_finite(); };
    return std::ranges::any_of(corners_of(box), is_outside) &&
           std::ranges::none_of(around_.ranges_over(box), is_finite);
  }

  bool is_gap(const MoveBox& box) {
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (box[i].upper - box[i].lower > ldexp(around_.step(i), -gap_bits)) return false;
    }
    const auto is_missed = [&](const FieldClaim& claim) { return misses_alike(corners_of(box), claim); };
    return around_.touches_pole(box) && std::any_of(claims_.begin(), claims_.end(), is_missed);
  }

  /// The side that by itself, with the others shrunk to their lower ends, widens the claimed fields most.
  std::size_t loosest_side(const MoveBox& box) {
    std::vector<std::size_t> sides;
    for (std::size_t i = 0; i < box.size(); ++i) {
      if (!box[i].is_point()) sides.push_back(i);
    }
    const auto looseness = [&](std::size_t side) {
      MoveBox line = box;
      for (Segment& other : line) other.upper = other.lower;
      line[side] = box[side];
      double sum = 0;
      for (const FieldClaim& claim : claims_) {
        const std::vector<Enclosure>& ranges = around_.ranges_over(line);
        const Ball range = ranges.empty() ? Ball::indeterminate() : ranges[claim.field].ball;
        const Ball share = range.radius() / (abs(range.midpoint()) + range.radius());
        sum += !range.is_finite() ? 1 : share.is_finite() ? share.approximate() : 0;
      }
      return std::pair(sum, (box[side].upper - box[side].lower) / around_.step(side));
    };
    return *std::max_element(sides.begin(), sides.end(),
                             [&](std::size_t a, std::size_t b) { return looseness(a) < looseness(b); });
  }

  /// The ends of the boxes, and the whole ulps nearest the centre.
  std::vector<ExactPoint> points_in_place_of_ranges() {
    std::vector<ExactPoint> all;
    for (const MoveBox& box : around_.boxes()) {
      std::vector<ExactPoint> points{{}};
      for (std::size_t i = 0; i < box.size(); ++i) {
        std::set<Rational> places{box[i].lower, box[i].upper};
        for (int ulps = -whole_ulps_tried; ulps <= whole_ulps_tried; ++ulps) {
          places.insert(std::clamp(around_.centre()[i] + ulps * around_.step(i), box[i].lower, box[i].upper));
        }
        for (const ExactPoint& shorter : std::exchange(points, {})) {
          for (const Rational& place : places) points.emplace_back(shorter).push_back(place);
        }
      }
      all.insert(all.end(), points.begin(), points.end());
    }
    return all;
  }

  Truth try_points() {
    const std::vector<ExactPoint> points = points_in_place_of_ranges();
    for (const ExactPoint& point : points) {
      if (are_within(claims_, around_.values_at(point), tolerance_) == Truth::yes) return Truth::yes;
    }
    const auto is_missed = [&](const FieldClaim& claim) { return misses_alike(points, claim); };
    return std::any_of(claims_.begin(), claims_.end(), is_missed) ? Truth::no : Truth::unknown;
  }

  Neighbourhood& around_;
  std::span<const FieldClaim> claims_;
  const Tolerance& tolerance_;
};

}  // namespace

Truth are_within(std::span<const FieldClaim> claims, std::span<const Value> values, const Tolerance& tolerance) {
  if (values.empty()) return Truth::no;
  Truth all = Truth::yes;
  for (const FieldClaim& claim : claims) {
    const Truth within = is_within(claim.value, values[claim.field], tolerance);
    if (within == Truth::no) return Truth::no;
    if (within == Truth::unknown) all = Truth::unknown;
  }
  return all;
}

bool is_excluded_at_once(Neighbourhood& around, std::span<const FieldClaim> claims, const Tolerance& tolerance) {
  return MoveSearch(around, claims, tolerance).is_excluded_at_once();
}

Truth is_explained_by_moving(Neighbourhood& around, std::span<const FieldClaim> claims, const Tolerance& tolerance,
                             Coverage& coverage) {
  return MoveSearch(around, claims, tolerance).run(coverage);
}

}  // namespace rmtcert::detail
