// The points to which a row's point may be moved, as boxes, and what is proved of a quantity on them. Results are
// kept, so that several claims at one point share the work. One thread at a time.
//
// A coordinate moves by up to `Reach::ulps`, but not out of the domain. A field may jump where a coordinate
// is zero, so a coordinate whose moves reach zero moves only to zero and to its two neighbours. The boxes are also
// cut at the quantity's breaks, and leave out a sliver of 2^-128 ulps on each side of one.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "numeric/quantity_definition.hpp"
#include "rmtcert/check/verdict.hpp"

namespace rmtcert::detail {

struct Segment {
  Rational lower;
  Rational upper;

  [[nodiscard]] bool is_point() const { return lower == upper; }
  friend auto operator<=>(const Segment&, const Segment&) = default;
};
using MoveBox = std::vector<Segment>;
using ExactPoint = std::vector<Rational>;

[[nodiscard]] bool is_point(const MoveBox& box);
[[nodiscard]] std::vector<ExactPoint> corners_of(const MoveBox& box);

/// How far an input moves.
struct Reach {
  Given given = Given::binary64;
  long ulps = 0;
  int extra_bits = 0;  ///< of a type that is longer than `given`, and whose ulps are so much finer
};

class Neighbourhood {
 public:
  /// The quantity has no settings. Values are computed to `accuracy`.
  Neighbourhood(Quantity quantity, std::span<const Rational> point, const Reach& reach, const Accuracy& accuracy);

  [[nodiscard]] const ExactPoint& centre() const { return centre_; }
  /// An ulp of a coordinate of the centre.
  [[nodiscard]] Rational step(std::size_t coordinate) const;
  [[nodiscard]] bool reaches_zero(std::size_t coordinate) const;
  [[nodiscard]] const std::vector<MoveBox>& boxes();
  /// The fields are proved continuous on each of `boxes`. That needs a list of the breaks, even an empty one.
  [[nodiscard]] bool is_continuous();
  /// This end of a box, in the first coordinate, is a sliver away from a break.
  [[nodiscard]] bool is_beside_break(const Rational& end) const;
  /// As QuantityDefinition::threshold, up to the end of the boxes.
  [[nodiscard]] const std::optional<Rational>& threshold();

  /// Empty outside the domain.
  [[nodiscard]] const std::vector<Value>& values_at(const ExactPoint& point);
  /// Enclosures of each field over the whole box; empty if the quantity encloses no ranges.
  [[nodiscard]] const std::vector<Enclosure>& ranges_over(const MoveBox& box);
  /// As QuantityDefinition::bounds.
  [[nodiscard]] const std::vector<Bounds>& bounds_over(const MoveBox& box, const Rational& factor = 1);

 private:
  [[nodiscard]] bool is_in_domain(std::size_t coordinate, const Rational& moved) const;
  [[nodiscard]] Rational farthest_move(std::size_t coordinate, int direction) const;
  [[nodiscard]] std::vector<Segment> moves_of(std::size_t coordinate);
  [[nodiscard]] std::vector<Segment> cut_at_breaks(const Segment& whole);
  [[nodiscard]] int range_bits(const MoveBox& box) const;

  Quantity quantity_;
  ExactPoint centre_;
  Reach reach_;
  Accuracy accuracy_;
  std::vector<MoveBox> boxes_;
  std::vector<Rational> cuts_;  ///< the ends of boxes that lie beside a break
  bool knows_breaks_ = true;
  std::map<ExactPoint, std::vector<Value>> values_;
  std::map<MoveBox, std::vector<Enclosure>> ranges_;
  std::map<std::pair<MoveBox, Rational>, std::vector<Bounds>> bounds_;
  std::optional<std::optional<Rational>> threshold_;  ///< once it is known
};

}  // namespace rmtcert::detail
