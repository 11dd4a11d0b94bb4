#include "check/neighbourhood.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "check/comparison.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// Boxes stop 2^-sliver_bits ulps short of a break. It is so near that a claim about either side is met.
constexpr int sliver_bits = 128;
/// The bits for a range beyond those that resolve the width of its box. They cover what a solver cancels.
constexpr int spare_range_bits = 64;

}  // namespace

bool is_point(const MoveBox& box) {
  return std::all_of(box.begin(), box.end(), [](const Segment& side) { return side.is_point(); });
}

std::vector<ExactPoint> corners_of(const MoveBox& box) {
  std::vector<ExactPoint> corners{{}};
  for (const Segment& side : box) {
    const std::size_t count = corners.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (!side.is_point()) {
        corners.push_back(corners[i]);
        corners.back().push_back(side.upper);
      }
      corners[i].push_back(side.lower);
    }
  }
  return corners;
}

Neighbourhood::Neighbourhood(Quantity quantity, std::span<const Rational> point, const Reach& reach,
                             const Accuracy& accuracy)
    : quantity_(std::move(quantity)), centre_(point.begin(), point.end()), reach_(reach), accuracy_(accuracy) {
  if (quantity_.coordinates().empty()) reach_.ulps = 0;  // the number of a row does not move
}

Rational Neighbourhood::step(std::size_t coordinate) const {
  return ldexp(ulp(centre_[coordinate], reach_.given), -reach_.extra_bits);
}

bool Neighbourhood::reaches_zero(std::size_t coordinate) const {
  return abs(centre_[coordinate]) <= reach_.ulps * step(coordinate);
}

bool Neighbourhood::is_in_domain(std::size_t coordinate, const Rational& moved) const {
  Point at(centre_.begin(), centre_.end());
  at[coordinate] = moved;
  try {
    (void)quantity_.definition().at(at);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// A coordinate's domain is an interval or a set of isolated points, whatever the other coordinates are.
Rational Neighbourhood::farthest_move(std::size_t coordinate, int direction) const {
  const auto moved = [&](long ulps) { return centre_[coordinate] + direction * ulps * step(coordinate); };
  long inside = 0;
  for (long outside = reach_.ulps + 1, tried = reach_.ulps; tried > inside; tried = (inside + outside) / 2) {
    (is_in_domain(coordinate, moved(tried)) ? inside : outside) = tried;
  }
  return moved(inside);
}

std::vector<Segment> Neighbourhood::cut_at_breaks(const Segment& whole) {
  const Rational sliver = ldexp(step(0), -sliver_bits);
  std::vector<Segment> pieces{whole};
  for (const Real& place : quantity_.definition().breaks()) {
    const Ball near = place.enclose(2 * sliver_bits + static_cast<int>(centre_[0].height_bits()));
    if (!near.is_finite()) throw UndecidedError("a break could not be enclosed");
    const Rational below = near.lower() - sliver;
    const Rational above = near.upper() + sliver;
    if (above < whole.lower || below > whole.upper) continue;
    if (above - below > 4 * sliver) throw UndecidedError("a break could not be enclosed narrowly");
    cuts_.insert(cuts_.end(), {below, above});
    for (const Segment& piece : std::exchange(pieces, {})) {
      if (piece.lower <= below) pieces.push_back({piece.lower, std::min(piece.upper, below)});
      if (piece.upper >= above) pieces.push_back({std::max(piece.lower, above), piece.upper});
    }
    const Rational* exact = place.exact();
    if (exact != nullptr && whole.lower <= *exact && *exact <= whole.upper) pieces.push_back({*exact, *exact});
  }
  return pieces;
}

std::vector<Segment> Neighbourhood::moves_of(std::size_t coordinate) {
  const Rational& x = centre_[coordinate];
  if (reach_.ulps == 0) return {{x, x}};
  if (reaches_zero(coordinate)) {
    std::vector<Segment> points;
    for (const Rational& moved : std::set<Rational>{x, 0, x - step(coordinate), x + step(coordinate)}) {
      if (is_in_domain(coordinate, moved)) points.push_back({moved, moved});
    }
    return points;
  }
  const Segment whole{farthest_move(coordinate, -1), farthest_move(coordinate, 1)};
  if (coordinate > 0 || !quantity_.definition().breaks) return {whole};
  try {
    return cut_at_breaks(whole);
  } catch (const UndecidedError&) {
    knows_breaks_ = false;
    cuts_.clear();
    return {whole};
  }
}

const std::vector<MoveBox>& Neighbourhood::boxes() {
  if (!boxes_.empty()) return boxes_;
  std::vector<MoveBox> boxes{{}};
  for (std::size_t coordinate = 0; coordinate < centre_.size(); ++coordinate) {
    const std::vector<MoveBox> shorter = std::exchange(boxes, {});
    for (const Segment& side : moves_of(coordinate)) {
      for (const MoveBox& box : shorter) boxes.emplace_back(box).push_back(side);
    }
  }
  return boxes_ = std::move(boxes);
}

bool Neighbourhood::is_continuous() {
  (void)boxes();
  return quantity_.definition().is_continuous && quantity_.definition().breaks && knows_breaks_;
}

bool Neighbourhood::is_beside_break(const Rational& end) const {
  return std::find(cuts_.begin(), cuts_.end(), end) != cuts_.end();
}

const std::optional<Rational>& Neighbourhood::threshold() {
  const auto& declared = quantity_.definition().threshold;
  if (!threshold_) threshold_.emplace(declared ? declared(centre_[0] + reach_.ulps * step(0)) : std::nullopt);
  return *threshold_;
}

const std::vector<Value>& Neighbourhood::values_at(const ExactPoint& point) {
  const auto found = values_.find(point);
  if (found != values_.end()) return found->second;
  std::vector<Value> values;
  try {
    values = quantity_.evaluate(point, accuracy_);
  } catch (const InputError&) {  // the quantity has no value there
  } catch (const UndecidedError&) {
    values.resize(quantity_.fields().size());
  }
  return values_[point] = std::move(values);
}

int Neighbourhood::range_bits(const MoveBox& box) const {
  long bits = accuracy_.first_bits();
  for (const Segment& side : box) {
    if (side.is_point()) continue;
    const Rational widths = floor(std::max(abs(side.lower), abs(side.upper)) / (side.upper - side.lower));
    bits = std::max(bits, widths.height_bits() + spare_range_bits);
    // An end beside a break must be told from it.
    for (const Rational& end : {side.lower, side.upper}) {
      if (is_beside_break(end)) bits = std::max<long>(bits, sliver_bits + 2 * spare_range_bits);
    }
  }
  // The box may lie so near an edge that its corners needed more bits, and then so does its range.
  for (const ExactPoint& corner : corners_of(box)) {
    const auto known = values_.find(corner);
    if (known == values_.end()) continue;
    for (const Value& value : known->second) bits = std::max<long>(bits, value.is_certified() ? value.bits() : 0);
  }
  return static_cast<int>(bits);
}

const std::vector<Enclosure>& Neighbourhood::ranges_over(const MoveBox& box) {
  const auto found = ranges_.find(box);
  if (found != ranges_.end()) return found->second;
  Point at;
  for (const Segment& side : box) at.push_back(Real::between(side.lower, side.upper));
  std::vector<Enclosure> ranges;
  try {
    const Problem problem = quantity_.definition().at(at);
    ranges = problem.enclose(std::min(range_bits(box), accuracy_.last_bits(problem.input_bits)));
    const auto is_refused = [](const Enclosure& one) {
      return one.is_last && !one.ball.is_finite() && one.infinity == 0;
    };
    if (std::all_of(ranges.begin(), ranges.end(), is_refused)) ranges.clear();
  } catch (const InputError&) {
    ranges.resize(quantity_.fields().size());
  } catch (const UndecidedError&) {
    ranges.resize(quantity_.fields().size());
  }
  return ranges_[box] = std::move(ranges);
}

const std::vector<Bounds>& Neighbourhood::bounds_over(const MoveBox& box, const Rational& factor) {
  const auto [place, is_new] = bounds_.try_emplace({box, factor});
  const BoundsOver& bounds = quantity_.definition().bounds;
  if (!is_new || !bounds) return place->second;
  const std::vector<ExactPoint> corners = corners_of(box);
  const int bits = std::min(range_bits(box), accuracy_.max_bits().value_or(std::numeric_limits<int>::max()));
  try {
    place->second = bounds(corners.front(), corners.back(), factor, bits);
  } catch (const InputError&) {  // there are none
  } catch (const UndecidedError&) {
  }
  return place->second;
}

}  // namespace rmtcert::detail
