#include "check/conditioning.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>
#include <utility>

#include "check/comparison.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// A box at a threshold is given up at 2^-deepest_bits ulps, where 1 / distance is far beyond any double.
constexpr long deepest_bits = 2048;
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

/// A cut that halves the range of the logarithm of the distance from a threshold, or doubles its depth; nothing if the
/// segment is too far away to span several scales. `step` is an ulp.
std::optional<Rational> cut_towards(const Rational& threshold, const Segment& side, const Rational& step) {
  if (side.lower < threshold && threshold < side.upper) return threshold;
  const int direction = side.upper > threshold ? 1 : -1;
  const Rational near = abs((direction > 0 ? side.lower : side.upper) - threshold) / step;
  const long far = binary_exponent(near + (side.upper - side.lower) / step);
  if (!near.is_zero() && far - binary_exponent(near) < 2) return std::nullopt;
  const long exponent = near.is_zero() ? std::min(-1L, 2 * far) : std::midpoint(far, binary_exponent(near));
  return threshold + direction * ldexp(step, std::min(exponent, far - 1));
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
      if (is_hopeless(box)) {
        is_covered = false;
        continue;
      }
      const std::size_t side = loosest_side(box);
      const Rational cut = side == 0 ? first_cut(box[0]) : cut_of(box[side]);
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

  Truth is_within_range(const MoveBox& box, const FieldClaim& claim) {
    const std::vector<Enclosure>& ranges = around_.ranges_over(box);
    return ranges.empty() ? Truth::unknown : is_within(claim.value, ranges[claim.field], tolerance_);
  }

  bool ranges_exclude(const MoveBox& box) {
    const auto is_excluded = [&](const FieldClaim& claim) { return is_within_range(box, claim) == Truth::no; };
    return std::ranges::any_of(claims_, is_excluded) || bounds_exclude(around_, box, claims_, tolerance_);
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

  /// No cut can help. At the end of a domain, as at the least ridge, one part will meet that end too, and have no
  /// range.
  bool is_hopeless(const MoveBox& box) {
    if (!box[0].is_point() && box[0].upper - box[0].lower < ldexp(around_.step(0), -deepest_bits)) return true;
    const auto is_outside = [&](const ExactPoint& corner) { return around_.values_at(corner).empty(); };
    const auto is_finite = [](const Enclosure& range) { return range.ball.is_finite(); };
    return std::ranges::any_of(corners_of(box), is_outside) &&
           std::ranges::none_of(around_.ranges_over(box), is_finite) && around_.bounds_over(box).empty();
  }

  /// In the first coordinate, which has the breaks and the threshold.
  Rational first_cut(const Segment& side) {
    const Rational leap = ldexp(side.upper - side.lower, -leap_bits);
    if (around_.is_beside_break(side.lower)) return side.lower + leap;
    if (around_.is_beside_break(side.upper)) return side.upper - leap;
    const std::optional<Rational>& threshold = around_.threshold();
    const std::optional<Rational> cut = threshold ? cut_towards(*threshold, side, around_.step(0)) : std::nullopt;
    return cut ? *cut : cut_of(side);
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
    std::vector<std::span<const Value>> line;
    for (const ExactPoint& point : points_in_place_of_ranges()) {
      if (are_within(claims_, line.emplace_back(around_.values_at(point)), tolerance_) == Truth::yes) return Truth::yes;
    }
    const auto is_missed = [&](const FieldClaim& claim) { return misses_steadily(line, claim, tolerance_); };
    return std::ranges::any_of(claims_, is_missed) ? Truth::no : Truth::unknown;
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

bool misses_steadily(std::span<const std::span<const Value>> line, const FieldClaim& claim,
                     const Tolerance& tolerance) {
  constexpr int margin = 16;  // a smooth turn is far smaller than the field and than the miss, and a pole's is not
  int side = 0;
  Ball rises, falls, scale;
  std::optional<Ball> last, miss;
  bool has_gap = false;  // an infinite value has followed a finite one
  for (const std::span<const Value> values : line) {
    if (values.empty()) continue;
    const Value& value = values[claim.field];
    const int own = side_of(value, claim.value);
    if (own == 0 || own == -side || is_within(claim.value, value, tolerance) != Truth::no) return false;
    side = own;
    if (value.status() == Status::infinite) {
      has_gap = last.has_value();
      continue;
    }
    if (has_gap) return false;
    const Ball here = value.enclosure().midpoint();
    const Ball step = here - last.value_or(here), distance = abs(here - Ball(claim.value, here.bits()));
    (step.is_positive() ? rises : falls) += abs(step);
    scale = max(scale, value.scale());
    miss = min(miss.value_or(distance), distance);
    last = here;
  }
  const Ball turn = min(rises, falls);
  return turn.is_zero() || is_less(margin * turn, min(*miss, scale)) == Truth::yes;
}

bool bounds_exclude(Neighbourhood& around, const MoveBox& box, std::span<const FieldClaim> claims,
                    const Tolerance& tolerance, const Rational& factor) {
  const std::vector<Bounds>& bounds = around.bounds_over(box, factor);
  const auto is_excluded = [&](const FieldClaim& claim) {
    return excludes(bounds[claim.field], claim.value, tolerance);
  };
  return !bounds.empty() && std::ranges::any_of(claims, is_excluded);
}

bool is_excluded_at_once(Neighbourhood& around, std::span<const FieldClaim> claims, const Tolerance& tolerance) {
  return MoveSearch(around, claims, tolerance).is_excluded_at_once();
}

Truth is_explained_by_moving(Neighbourhood& around, std::span<const FieldClaim> claims, const Tolerance& tolerance,
                             Coverage& coverage) {
  return MoveSearch(around, claims, tolerance).run(coverage);
}

}  // namespace rmtcert::detail
