// How a model defines a Quantity. Every function here may be called from several threads at once, and must
// give results that do not depend on earlier calls.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "numeric/fast/value.hpp"
#include "numeric/refine.hpp"
#include "rmtcert/numeric/quantity.hpp"
#include "rmtcert/numeric/real.hpp"

namespace rmtcert::detail {

using Point = std::vector<Real>;

/// Encloses fields in the fast arithmetic (docs/proofs/fast-arithmetic.md), for every point of the balls given, in the
/// layout of Quantity::evaluate_binary64. It leaves alone what it does not prove, and so every point outside the domain
/// and every value that has a note. Callers hold a FloatingPointGuard.
using Filter = std::function<void(std::span<const FastValue> points, std::span<FastValue> fields)>;

/// A known way to get a quantity wrong, beyond a constant factor. Diagnoses are advice, so these are estimates.
struct Mistake {
  std::string kind;  ///< as in Diagnosis, such as `wrong-root`
  std::string message;
  /// What a code with this mistake might print for `field` at `point`: none, one or several candidates.
  std::function<std::vector<double>(std::span<const Rational> point, std::size_t field, double parameter)> predict;
  /// If not empty, the name of a positive `parameter` that is to be fitted to the data, such as `height`.
  std::string parameter;
};

/// A column that describes a point and is no result, such as the x of an offset from an edge.
struct Annotation {
  std::string name;
  std::function<std::string(std::span<const Rational> point, const Accuracy& accuracy)> text;
};

/// A point at which double-precision codes tend to fail.
struct HardPoint {
  std::vector<double> point;
  std::string region;  ///< in words: `1e-09 inside edge 2`
};

/// A point of the study of a solver.
struct Probe {
  std::vector<double> point;
  std::string region;  ///< one of a few that the study counts by, such as `bulk` or `inside a soft edge`
  /// Probes that approach one hard spot share a track, such as `inside edge 2`. It is empty for the others.
  std::string track;
  double distance = 0;  ///< on a track: how near the spot is
  double height = 0;    ///< Im z, for a quantity that has `at_height`
};

/// A value of the last coordinate that a plot should mark, such as an edge, with the height of an optimum.
struct Landmark {
  double x = 0;
  std::optional<double> y;
  std::string label;
};

/// Where the finite values of a field lie. Unlike a ball, it may lack an end, and its ends may differ in size by any
/// factor. If lower > upper, there is no finite value.
struct Bounds {
  std::optional<Rational> lower;
  std::optional<Rational> upper;
  Rational least_scale;  ///< the field's scale is at most the larger of this and its own size

  [[nodiscard]] static Bounds of(const Ball& x) { return x.is_finite() ? Bounds{x.lower(), x.upper()} : Bounds{}; }
  [[nodiscard]] static Bounds nothing() { return {1, 0}; }
};

/// Bounds on each field at all points of the domain from `lower` to `upper`. They also hold in every model whose
/// numbers are each within `factor` of this one's, which is at least 1. It is empty where no theorem applies. It has no
/// ends where one applies and fails, which is a sign of a singularity. See docs/proofs/verdicts.md.
using BoundsOver = std::function<std::vector<Bounds>(std::span<const Rational> lower, std::span<const Rational> upper,
                                                     const Rational& factor, int bits)>;

struct QuantityDefinition {
  std::string name;
  std::vector<std::string> coordinates;
  std::vector<std::string> fields;
  /// Conventions and hypotheses that every output must state.
  std::vector<std::string> notes;
  /// The number of rows, where there are no coordinates.
  std::size_t rows = 1;
  /// Those of the rows that are atoms of a law, in ascending order. A table under check may leave them out.
  std::vector<std::size_t> atom_rows;
  /// The rows are solutions of one problem. A table under check may claim any of them, in any order.
  bool rows_are_alternatives = false;
  /// This many leading coordinates are parameters of a swept model. They must be exact.
  std::size_t settings = 0;
  /// With settings: the quantity of the remaining coordinates, at one value of each.
  std::function<Quantity(std::span<const Rational> setting)> part;

  /// The fields at a point. Throws InputError outside the domain. For coordinates made by Real::between,
  /// an enclosure holds the field's whole range over them.
  std::function<Problem(const Point& point)> at;
  /// The fields are continuous, an infinite value being their limit, except at `breaks` and where a coordinate is zero.
  bool is_continuous = true;

  // The rest are optional.

  /// Every value of the first coordinate at which a field jumps, or the law has an atom or a hard edge, and no other.
  /// Verdicts rest on this list. Throws UndecidedError if it is not proved.
  std::function<std::vector<Real>()> breaks;
  BoundsOver bounds;
  /// A value of the first coordinate, if there is one up to `limit`, near which fields change at every scale. It only
  /// guides a search.
  std::function<std::optional<Rational>(const Rational& limit)> threshold;
  /// Tried first at binary64. A sweep has none of its own, and sets `has_part_filters` if its parts do.
  Filter filter;
  bool has_part_filters = false;
  /// The Enclosure::scale that `at` gives the fields of a point, if it gives one.
  std::function<Ball(std::span<const Enclosure> fields)> filter_scale;
  /// Where the leading `root_fields` fields are a root of an equation: the magnitude of its residual, as
  /// published, at someone's claimed values of them.
  std::function<Ball(std::span<const Rational> point, std::span<const Rational> claimed, int bits)> residual;
  std::size_t root_fields = 0;
  /// An estimate of the root that lies near claimed values of those fields, if that is none of the rows; else empty.
  std::function<std::vector<double>(std::span<const double> claimed)> other_root_near;
  /// What `--residual` adds: enclosures computed from the certified root at the precision of its proof.
  std::vector<std::string> evidence_names;
  std::function<std::vector<Ball>(const Point& point, int bits)> evidence;
  /// It also adds the equation's own unknowns, where they are not the fields, to the accuracy asked for.
  std::vector<std::string> unknown_names;
  std::function<Problem(const Point& point)> unknowns;

  std::vector<Mistake> mistakes;
  std::vector<Annotation> annotations;
  std::function<std::vector<HardPoint>()> hard_points;
  /// Points that cover the whole domain. Without them, a study takes the hard points.
  std::function<std::vector<Probe>()> probes;
  /// For a function of z = x + i height: the same quantity at another height.
  std::function<Quantity(const Rational& height)> at_height;
  /// For the curve through `point` along its last coordinate.
  std::function<std::vector<Landmark>(std::span<const Rational> point)> landmarks;

  [[nodiscard]] bool has_filter() const { return filter || has_part_filters; }
};

/// The fields at one point of a quantity that is no sweep. It needs only `fields`, `at` and the filter.
[[nodiscard]] std::vector<Value> evaluate_point(const QuantityDefinition& definition, const Point& point,
                                                const Accuracy& accuracy);
/// The correctly rounded fields that the filter proves at many points, and NaN for the others.
[[nodiscard]] std::vector<double> filter_rows(const Quantity& quantity, std::span<const Rational> points);
/// The fields at many points, on all threads.
[[nodiscard]] std::vector<std::vector<Value>> evaluate_rows(const Quantity& quantity, std::span<const Rational> points,
                                                            const Accuracy& accuracy);

}  // namespace rmtcert::detail
