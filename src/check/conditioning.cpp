#include "check/conditioning.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>

#include "check/comparison.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

constexpr int moved_ulps = 4;
/// Moves are multiples of 2^-32 ulps.
constexpr int grain_bits = 32;
/// The boxes that one claim may cost.
constexpr int box_budget = 1500;
/// Enough for ranges over a few ulps of binary64, where the solver cancels little.
constexpr int range_bits = 128;

struct Segment {
  Rational lower;
  Rational upper;
};
using Box = std::vector<Segment>;

std::vector<Segment> moves_of(const Rational& x, Given given) {
  const Rational step = ulp(x, given);
  if (abs(x) > moved_ulps * step) return {{x - moved_ulps * step, x + moved_ulps * step}};
  std::vector<Segment> points{{x, x}};
  for (int k = 1; k <= moved_ulps; ++k) {
    for (const Rational& moved : {x - k * step, x + k * step}) points.push_back({moved, moved});
  }
  return points;
}

bool is_point(const Box& box) {
  return std::all_of(box.begin(), box.end(), [](const Segment& side) { return side.lower == side.upper; });
}

std::vector<std::vector<Rational>> corners_of(const Box& box) {
  std::vector<std::vector<Rational>> corners{{}};
  for (const Segment& side : box) {
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (side.lower != side.upper) {
        corners.push_back(corners[i]);
        corners.back().push_back(side.upper);
      }
      corners[i].push_back(side.lower);
    }
  }
  return corners;
}

/// Two segments that between them hold every point of `side` that is a multiple of `grain` from its ends.
std::array<Segment, 2> halves_of(const Segment& side, const Rational& grain) {
  const Rational grains = (side.upper - side.lower) / grain;
  if (grains <= 1) return {{{side.lower, side.lower}, {side.upper, side.upper}}};
  const Rational middle = side.lower + floor(grains / 2) * grain;
  return {{{side.lower, middle}, {middle, side.upper}}};
}

class Search {
 public:
  Search(const QuantityDefinition& definition, std::size_t field, const Rational& claim, const Tolerance& tolerance,
         const Accuracy& accuracy)
      : definition_(definition), field_(field), claim_(claim), tolerance_(tolerance), accuracy_(accuracy) {}

  Truth run(std::span<const Rational> point) {
    std::deque<Box> open = neighbourhood(point);
    bool has_ranges = true;
    bool is_covered = true;
    for (int spent = 0; !open.empty(); ++spent, open.pop_front()) {
      check_interrupt();
      if (spent == box_budget) return Truth::unknown;
      const Box& box = open.front();
      if (!is_point(box) && range_excludes_claim(box)) continue;
      if (corners_explain_claim(box)) return Truth::yes;
      if (is_point(box)) {
        is_covered = is_covered && sample(corners_of(box).front()).within == Truth::no;
      } else {
        if (spent == 0) has_ranges = offers_range(box);
        const std::size_t side = loosest_side(box);
        const Rational grain = has_ranges ? ldexp(ulp(point[side], tolerance_.given), -grain_bits)
                                          : ulp(std::min(abs(box[side].lower), abs(box[side].upper)), tolerance_.given);
        for (Segment& half : halves_of(box[side], grain)) open.emplace_back(box)[side] = std::move(half);
      }
    }
    if (!has_ranges && has_sample_on(-1) && has_sample_on(1)) return Truth::unknown;
    return is_covered ? Truth::no : Truth::unknown;
  }

 private:
  struct Sample {
    Truth within = Truth::unknown;
    int side = 0;  ///< the sign of truth - claim, where that is proved
  };

  /// Each coordinate's domain is an interval or a set of isolated points, whatever the other coordinates are.
  /// So a side is cut back to the row's own coordinate where its far end is outside.
  std::deque<Box> neighbourhood(std::span<const Rational> point) const {
    std::deque<Box> boxes{{}};
    for (std::size_t i = 0; i < point.size(); ++i) {
      std::deque<Box> longer;
      for (Segment side : moves_of(point[i], tolerance_.given)) {
        const bool is_single = side.lower == side.upper;
        if (!is_in_domain(point, i, side.lower)) {
          if (is_single) continue;
          side.lower = last_in_domain(point, i, -1);
        }
        if (!is_single && !is_in_domain(point, i, side.upper)) side.upper = last_in_domain(point, i, 1);
        for (const Box& box : boxes) longer.emplace_back(box).push_back(side);
      }
      boxes = std::move(longer);
    }
    return boxes;
  }

  bool is_in_domain(std::span<const Rational> point, std::size_t index, const Rational& moved) const {
    Point at(point.begin(), point.end());
    at[index] = moved;
    try {
      (void)definition_.at(at);
      return true;
    } catch (const InputError&) {
      return false;
    }
  }

  Rational last_in_domain(std::span<const Rational> point, std::size_t index, int direction) const {
    for (int k = moved_ulps - 1; k > 0; --k) {
      Rational moved = point[index] + direction * k * ulp(point[index], tolerance_.given);
      if (is_in_domain(point, index, moved)) return moved;
    }
    return point[index];
  }

  /// Indeterminate where the quantity encloses no range.
  Enclosure range_over(const Box& box, int bits) const {
    Point at;
    for (const Segment& side : box) {
      at.push_back(side.lower == side.upper ? Real(side.lower) : Real::between(side.lower, side.upper));
    }
    try {
      const Problem problem = definition_.at(at);
      return problem.enclose(std::min(bits, accuracy_.last_bits(problem.input_bits))).at(field_);
    } catch (const InputError&) {
    } catch (const UndecidedError&) {
    }
    return {.is_last = true};
  }

  bool offers_range(const Box& box) const {
    const Enclosure range = range_over(box, range_bits);
    return range.ball.is_finite() || range.infinity != 0 || !range.is_last;
  }

  bool has_sample_on(int side) const {
    return std::any_of(samples_.begin(), samples_.end(), [side](const auto& one) { return one.second.side == side; });
  }

  bool range_excludes_claim(const Box& box) const {
    // An enclosure of a range soon stops narrowing, so the most bits are spent only where there is none at all.
    for (int bits = range_bits; bits <= 16 * range_bits; bits *= 4) {
      const Enclosure range = range_over(box, bits);
      if (range.infinity != 0) return true;
      const Truth within = is_within(claim_, range.ball, range.scale ? *range.scale : abs(range.ball), tolerance_);
      if (within != Truth::unknown || range.is_last) return within == Truth::no;
      if (range.ball.is_finite() && bits > range_bits) break;
    }
    return false;
  }

  /// The side that by itself, with the others shrunk to their lower ends, gives the widest enclosure.
  std::size_t loosest_side(const Box& box) const {
    std::size_t loosest = 0;
    std::optional<Ball> widest;
    for (std::size_t i = 0; box.size() > 1 && i < box.size(); ++i) {
      if (box[i].lower == box[i].upper) continue;
      Box line = box;
      for (Segment& side : line) side.upper = side.lower;
      line[i] = box[i];
      const Ball range = range_over(line, 2 * range_bits).ball;
      if (!range.is_finite()) return i;
      if (widest && is_less(*widest, range.radius()) != Truth::yes) continue;
      loosest = i;
      widest = range.radius();
    }
    return loosest;
  }

  bool corners_explain_claim(const Box& box) {
    bool is_below = false;
    bool is_above = false;
    for (const auto& corner : corners_of(box)) {
      const Sample& found = sample(corner);
      if (found.within == Truth::yes) return true;
      is_below = is_below || found.side < 0;
      is_above = is_above || found.side > 0;
    }
    return definition_.is_continuous && is_below && is_above;
  }

  const Sample& sample(const std::vector<Rational>& point) {
    const auto [place, is_new] = samples_.try_emplace(point);
    if (!is_new) return place->second;
    try {
      const Value truth = refine(definition_.at(Point(point.begin(), point.end())), accuracy_).at(field_);
      const Ball difference = truth.enclosure() - Ball(claim_, truth.enclosure().bits() + range_bits);
      const int side = difference.is_positive() ? 1 : difference.is_negative() ? -1 : infinity_sign(truth);
      place->second = {is_within(claim_, truth, tolerance_), side};
    } catch (const InputError&) {  // the field has no value there, so that point explains nothing
      place->second = {Truth::no, 0};
    }
    return place->second;
  }

  const QuantityDefinition& definition_;
  std::size_t field_;
  const Rational& claim_;
  const Tolerance& tolerance_;
  Accuracy accuracy_;
  std::map<std::vector<Rational>, Sample> samples_;
};

}  // namespace

Truth is_explained_by_moving(const QuantityDefinition& definition, std::span<const Rational> point, std::size_t field,
                             const Rational& claim, const Tolerance& tolerance, const Accuracy& accuracy) {
  if (tolerance.given == Given::exact || definition.coordinates.empty()) return Truth::no;
  return Search(definition, field, claim, tolerance, accuracy).run(point);
}

}  // namespace rmtcert::detail
