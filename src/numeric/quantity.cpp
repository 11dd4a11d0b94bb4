#include "rmtcert/numeric/quantity.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "numeric/decimal.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

constexpr double not_proved = std::numeric_limits<double>::quiet_NaN();

std::size_t point_size(const Quantity& quantity) { return std::max<std::size_t>(quantity.coordinates().size(), 1); }

std::size_t count_points(const Quantity& quantity, std::size_t numbers) {
  if (numbers % point_size(quantity) != 0) {
    throw InputError(quantity.name() + " takes points of " + std::to_string(point_size(quantity)) + " coordinates");
  }
  return numbers / point_size(quantity);
}

/// The fields that the quantity's filter proves, and NaN for the others.
std::vector<double> filtered(const Quantity& quantity, std::span<const double> points) {
  const std::size_t count = count_points(quantity, points.size());
  const std::size_t in = point_size(quantity);
  const std::size_t out = quantity.fields().size();
  std::vector<double> fields(count * out, not_proved);
  const auto& filter = quantity.definition().filter;
  if (!filter) return fields;
  constexpr std::size_t block = 2048;
  detail::parallel_for((count + block - 1) / block, [&](std::size_t index) {
    const std::size_t first = index * block;
    const std::size_t size = std::min(block, count - first);
    filter(points.subspan(first * in, size * in), std::span(fields).subspan(first * out, size * out));
  });
  return fields;
}

bool all_proved(std::span<const double> fields) {
  return std::none_of(fields.begin(), fields.end(), [](double x) { return std::isnan(x); });
}

/// The points as doubles, if they all are.
std::vector<double> as_doubles(std::span<const Rational> points) {
  std::vector<double> doubles(points.size());
  std::atomic<bool> exact = true;
  detail::parallel_for(points.size(), [&](std::size_t i) {
    doubles[i] = points[i].to_double();
    if (!std::isfinite(doubles[i]) || Rational::from_double(doubles[i]) != points[i]) exact = false;
  });
  return exact ? doubles : std::vector<double>();
}

}  // namespace

Quantity::Quantity(detail::QuantityDefinition definition)
    : definition_(std::make_shared<const detail::QuantityDefinition>(std::move(definition))) {}

const std::string& Quantity::name() const { return definition_->name; }

const std::vector<std::string>& Quantity::coordinates() const { return definition_->coordinates; }

const std::vector<std::string>& Quantity::fields() const { return definition_->fields; }

std::vector<Value> Quantity::evaluate(std::span<const Rational> point, const Accuracy& accuracy) const {
  const detail::FloatingPointGuard guard;
  detail::Point reals(point.begin(), point.end());
  if (reals.empty() && coordinates().empty()) reals.emplace_back(0);
  if (count_points(*this, reals.size()) != 1) throw InputError(name() + " takes one point here");
  if (coordinates().empty()) {
    const Rational& row = *reals.front().exact();
    if (!row.is_integer() || row < 0 || row >= definition_->rows) throw InputError(name() + " has no such row");
  }
  return detail::refine(definition_->at(reals), accuracy);
}

std::vector<double> Quantity::evaluate_binary64(std::span<const double> points) const {
  const auto bad = std::find_if(points.begin(), points.end(), [](double x) { return !std::isfinite(x); });
  if (bad != points.end()) throw InputError(detail::to_shortest(*bad) + " is not a finite number");

  std::vector<double> results = filtered(*this, points);
  const std::size_t in = point_size(*this);
  const std::size_t out = fields().size();
  std::vector<std::size_t> left;
  for (std::size_t row = 0; row * in < points.size(); ++row) {
    if (!all_proved(std::span(results).subspan(row * out, out))) left.push_back(row);
  }
  detail::parallel_for(left.size(), [&](std::size_t index) {
    const std::size_t row = left[index];
    std::vector<Rational> point;
    for (const double x : points.subspan(row * in, in)) point.push_back(Rational::from_double(x));
    const std::vector<Value> values = evaluate(point, Accuracy::binary64());
    for (std::size_t field = 0; field < out; ++field) results[row * out + field] = values[field].to_double();
  });
  return results;
}

namespace detail {

std::vector<std::vector<Value>> evaluate_rows(const Quantity& quantity, std::span<const Rational> points,
                                              const Accuracy& accuracy) {
  const std::size_t in = point_size(quantity);
  const std::size_t out = quantity.fields().size();
  // A cap on precision is a request to see what the ball arithmetic does with it.
  const bool use_filter = accuracy.is_binary64() && !accuracy.max_bits() && quantity.definition().filter;
  const std::vector<double> rounded = use_filter ? filtered(quantity, as_doubles(points)) : std::vector<double>();

  std::vector<std::vector<Value>> rows(count_points(quantity, points.size()));
  parallel_for(rows.size(), [&](std::size_t row) {
    const auto fields = rounded.empty() ? std::span<const double>() : std::span(rounded).subspan(row * out, out);
    if (fields.empty() ||
        !std::all_of(fields.begin(), fields.end(), [](double x) { return std::isnormal(x) || x == 0; })) {
      rows[row] = quantity.evaluate(points.subspan(row * in, in), accuracy);
    } else {
      for (const double field : fields) rows[row].emplace_back(Enclosure::rounding_to(field), accuracy, 106);
    }
  });
  return rows;
}

}  // namespace detail
}  // namespace rmtcert
