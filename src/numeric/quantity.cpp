// The one way from a point to its values: at binary64 the quantity's filter first, and then ball arithmetic.
#include "rmtcert/numeric/quantity.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/decimal.hpp"
#include "numeric/fast/round_all.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/noted_zero.hpp"
#include "numeric/parallel.hpp"
#include "numeric/plain_double.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

using detail::FastValue;
using detail::QuantityDefinition;

/// A filter sees this many points at once: enough to share their starts, and few enough to stay in the cache.
constexpr std::size_t filter_block = 2048;
/// The precision of two doubles.
constexpr int filter_bits = 106;

std::size_t point_size(const QuantityDefinition& definition) {
  return std::max<std::size_t>(definition.coordinates.size(), 1);
}

std::size_t count_points(const QuantityDefinition& definition, std::size_t numbers) {
  if (numbers % point_size(definition) != 0) {
    throw InputError(definition.name + " takes points of " + std::to_string(point_size(definition)) + " coordinates");
  }
  return numbers / point_size(definition);
}

/// A cap on precision is a request to see what ball arithmetic does with it.
bool is_filtered(const Accuracy& accuracy) { return accuracy.is_binary64() && !accuracy.max_bits(); }

Rational as_exact(double x) { return Rational::from_double(x); }
const Rational& as_exact(const Rational& x) { return x; }
FastValue as_fast(double x) { return FastValue::exactly(x); }
FastValue as_fast(const Rational& x) { return FastValue::of(x); }

template <class Number>
std::vector<FastValue> all_as_fast(std::span<const Number> numbers) {
  std::vector<FastValue> all(numbers.size());
  std::ranges::transform(numbers, all.begin(), [](const Number& x) { return as_fast(x); });
  return all;
}

bool is_unclaimed(const FastValue& field) { return std::isnan(field.radius); }

/// What the filter proves at these points. What a sweep's own filter leaves goes to that of each setting's quantity.
template <class Number>
std::vector<FastValue> run_filter(const QuantityDefinition& definition, std::span<const Number> points) {
  const std::size_t in = point_size(definition), out = definition.fields.size(), swept = definition.settings;
  const std::size_t count = points.size() / in;
  std::vector<FastValue> fields(count * out);
  if (definition.filter) definition.filter(all_as_fast(points), fields);
  for (std::size_t first = 0, end = 0; definition.has_part_filters && first < count; first = end) {
    const auto leading = points.subspan(first * in, swept);
    for (end = first + 1; end < count && std::ranges::equal(leading, points.subspan(end * in, swept));) ++end;
    const std::span<FastValue> own = std::span(fields).subspan(first * out, (end - first) * out);
    if (!std::ranges::all_of(own, is_unclaimed)) continue;
    std::vector<Rational> setting;
    for (const Number& value : leading) setting.push_back(as_exact(value));
    const Quantity part = definition.part(setting);
    if (!part.definition().filter) continue;
    std::vector<FastValue> rest;
    for (std::size_t row = first; row < end; ++row) {
      for (std::size_t k = swept; k < in; ++k) rest.push_back(as_fast(points[row * in + k]));
    }
    part.definition().filter(rest, own);
  }
  return fields;
}

/// Calls `use(first row, fields)` for each block of the points, on all threads.
template <class Number, class Use>
void filter_blocks(const QuantityDefinition& definition, std::span<const Number> points, Use use) {
  const std::size_t in = point_size(definition), count = count_points(definition, points.size());
  detail::parallel_for((count + filter_block - 1) / filter_block, [&](std::size_t index) {
    const std::size_t first = index * filter_block;
    use(first, run_filter(definition, points.subspan(first * in, std::min(filter_block, count - first) * in)));
  });
}

/// Returns whether every field is settled.
bool round_fields(const std::vector<FastValue>& fields, double* results) {
  bool are_settled = false;
  detail::fast::with_lanes(detail::fast::Instructions::best, [&]<class V>() {
    are_settled = detail::fast::round_all<V>(fields.data(), fields.size(), results);
  });
  return are_settled;
}

template <class Number>
std::vector<double> rounded_by_filter(const QuantityDefinition& definition, std::span<const Number> points) {
  const std::size_t out = definition.fields.size();
  std::vector<double> results(count_points(definition, points.size()) * out);
  filter_blocks(definition, points, [&](std::size_t first, const std::vector<FastValue>& fields) {
    round_fields(fields, &results[first * out]);
  });
  return results;
}

/// The values of one row; none unless each is settled, and is as exact as ball arithmetic would give it.
std::vector<Value> values_of(const QuantityDefinition& definition, std::span<const FastValue> fields) {
  std::vector<detail::Enclosure> enclosures;
  for (const FastValue& field : fields) {
    if (std::isnan(field.rounded()) || (field.is_rational && field.radius != 0)) return {};
    enclosures.push_back({.ball = field.to_ball(), .rounded = field.rounded()});
  }
  if (definition.filter_scale) {
    const Ball scale = definition.filter_scale(enclosures);
    for (detail::Enclosure& enclosure : enclosures) enclosure.scale = scale;
  }
  std::vector<Value> values;
  for (detail::Enclosure& enclosure : enclosures)
    values.emplace_back(std::move(enclosure), Accuracy::binary64(), filter_bits);
  return values;
}

std::vector<Value> by_balls(const QuantityDefinition& definition, std::span<const Rational> point,
                            const Accuracy& accuracy) {
  const detail::Point reals(point.begin(), point.end());
  if (definition.coordinates.empty() && (!point[0].is_integer() || point[0] < 0 || point[0] >= definition.rows)) {
    throw InputError(definition.name + " has no such row");
  }
  return detail::refine(definition.at(reals), accuracy);
}

}  // namespace

Quantity::Quantity(detail::QuantityDefinition definition)
    : definition_(std::make_shared<const detail::QuantityDefinition>(std::move(definition))) {}

const std::string& Quantity::name() const { return definition_->name; }

const std::vector<std::string>& Quantity::coordinates() const { return definition_->coordinates; }

const std::vector<std::string>& Quantity::fields() const { return definition_->fields; }

std::vector<Value> Quantity::evaluate(std::span<const Rational> point, const Accuracy& accuracy) const {
  if (point.empty() && coordinates().empty()) return evaluate(std::vector{Rational()}, accuracy);
  if (count_points(*definition_, point.size()) != 1) throw InputError(name() + " takes one point here");
  const detail::FloatingPointGuard guard;
  if (is_filtered(accuracy) && definition_->has_filter()) {
    std::vector<Value> values = values_of(*definition_, run_filter(*definition_, point));
    if (!values.empty()) return values;
  }
  return by_balls(*definition_, point, accuracy);
}

std::vector<double> Quantity::evaluate_binary64(std::span<const double> points) const {
  const auto bad = std::find_if(points.begin(), points.end(), [](double x) { return !std::isfinite(x); });
  if (bad != points.end()) throw InputError(detail::to_shortest(*bad) + " is not a finite number");

  const std::size_t in = point_size(*definition_), out = fields().size();
  std::vector<double> results(count_points(*definition_, points.size()) * out);
  std::vector<std::vector<std::size_t>> declined(results.size() / out / filter_block + 1);  // rows, by block
  filter_blocks(*definition_, points, [&](std::size_t first, const std::vector<FastValue>& found) {
    std::vector<std::size_t>& rows = declined[first / filter_block];
    double* const block = &results[first * out];
    if (round_fields(found, block)) return;
    for (std::size_t index = 0; index < found.size(); ++index) {
      if (!std::isnan(block[index])) continue;
      if (found[index].rounds_to_infinity() || found[index] == detail::noted_zero) {
        block[index] = found[index].high;
      } else if (rows.empty() || rows.back() != first + index / out) {
        rows.push_back(first + index / out);
      }
    }
  });
  std::vector<std::size_t> left;
  for (const std::vector<std::size_t>& rows : declined) left.insert(left.end(), rows.begin(), rows.end());
  detail::parallel_for(left.size(), [&](std::size_t index) {
    const std::size_t row = left[index];
    std::vector<Rational> point;
    for (const double x : points.subspan(row * in, in)) point.push_back(Rational::from_double(x));
    const std::vector<Value> values = by_balls(*definition_, point, Accuracy::binary64());
    for (std::size_t field = 0; field < out; ++field) results[row * out + field] = values[field].to_double();
  });
  return results;
}

namespace detail {

std::vector<Value> evaluate_point(const QuantityDefinition& definition, const Point& point, const Accuracy& accuracy) {
  const FloatingPointGuard guard;
  const Problem problem = definition.at(point);
  if (is_filtered(accuracy) && definition.filter) {
    std::vector<FastValue> coordinates, fields(definition.fields.size());
    for (const Real& x : point) coordinates.push_back(FastValue::of(x));
    definition.filter(coordinates, fields);
    std::vector<Value> values = values_of(definition, fields);
    if (!values.empty()) return values;
  }
  return refine(problem, accuracy);
}

std::vector<double> filter_rows(const Quantity& quantity, std::span<const double> points) {
  return rounded_by_filter(quantity.definition(), points);
}

std::vector<double> filter_rows(const Quantity& quantity, std::span<const Rational> points) {
  return rounded_by_filter(quantity.definition(), points);
}

std::vector<std::vector<Value>> evaluate_rows(const Quantity& quantity, std::span<const Rational> points,
                                              const Accuracy& accuracy) {
  const QuantityDefinition& definition = quantity.definition();
  const std::size_t in = point_size(definition), out = definition.fields.size();
  std::vector<std::vector<Value>> rows(count_points(definition, points.size()));
  if (is_filtered(accuracy) && definition.has_filter()) {
    filter_blocks(definition, points, [&](std::size_t first, const std::vector<FastValue>& fields) {
      std::optional<std::size_t> infinite;  // a row of this block, which lends its note to the others
      for (std::size_t row = 0; row * out < fields.size(); ++row) {
        std::vector<Value>& values = rows[first + row];
        if (out > 1 || !fields[row].rounds_to_infinity()) {
          values = values_of(definition, std::span(fields).subspan(row * out, out));
        } else if (infinite && fields[*infinite] == fields[row]) {
          values = rows[first + *infinite];
        } else {
          values = by_balls(definition, points.subspan((first + row) * in, in), accuracy);
          if (values[0].status() == Status::infinite) infinite = row;
        }
      }
    });
  }
  parallel_for(rows.size(), [&](std::size_t row) {
    if (rows[row].empty()) rows[row] = by_balls(definition, points.subspan(row * in, in), accuracy);
  });
  return rows;
}

}  // namespace detail
}  // namespace rmtcert
