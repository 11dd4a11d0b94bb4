#include "app/table_rows.hpp"

#include <algorithm>
#include <limits>

#include "catalog/sweep.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "numeric/rounding.hpp"

namespace rmtcert::app {
namespace {

void narrow_to_one_double(const RowMaker& maker, std::span<const Rational> point, std::vector<Value>& values) {
  std::vector<Value> rounded;
  for (std::size_t field = 0; field < values.size(); ++field) {
    const Value& value = values[field];
    if (!value.is_certified() || detail::round_to_binary64({value.enclosure(), value.exact()})) continue;
    if (rounded.empty()) rounded = maker.quantity.evaluate(point, Accuracy::binary64());
    if (!rounded[field].is_certified()) continue;
    const Value narrowed({.ball = intersection(value.enclosure(), rounded[field].enclosure()),
                          .exact = rounded[field].exact(),
                          .scale = value.scale(),
                          .note = value.note()},
                         maker.accuracy, std::max(value.bits(), rounded[field].bits()));
    if (narrowed.is_certified()) values[field] = narrowed;
  }
}

void add_evidence(const RowMaker& maker, std::span<const Rational> whole_point, int bits, io::Row& row) {
  const Quantity part = catalog::part_at(maker.quantity, whole_point);
  const detail::QuantityDefinition& definition = part.definition();
  const detail::Point point(whole_point.begin() + static_cast<long>(maker.quantity.definition().settings),
                            whole_point.end());
  if (!definition.unknown_names.empty()) {
    for (Value& unknown : detail::refine(definition.unknowns(point), evidence_accuracy(maker.accuracy))) {
      // At an atom or a hard edge the density has a value, and the unknowns have none.
      row.push_back(unknown.enclosure().is_finite() ? io::Cell(std::move(unknown)) : io::Cell());
    }
  }
  for (Ball& ball : definition.evidence(point, bits)) row.emplace_back(std::move(ball));
  row.emplace_back(long{bits});
}

}  // namespace

std::vector<std::string> RowMaker::columns() const {
  const detail::QuantityDefinition& definition = quantity.definition();
  std::vector<std::string> names = catalog::shown_coordinates(quantity);
  for (const detail::Annotation& annotation : definition.annotations) names.push_back(annotation.name);
  names.insert(names.end(), definition.fields.begin(), definition.fields.end());
  if (with_evidence) {
    names.insert(names.end(), definition.unknown_names.begin(), definition.unknown_names.end());
    names.insert(names.end(), definition.evidence_names.begin(), definition.evidence_names.end());
    names.emplace_back("bits");
  }
  return names;
}

std::vector<io::Row> RowMaker::rows(std::span<const Rational> points) const {
  const detail::QuantityDefinition& definition = quantity.definition();
  std::vector<std::vector<Value>> results = detail::evaluate_rows(quantity, points, accuracy);
  std::vector<io::Row> table(results.size());
  const std::size_t width = columns().size(), shown = catalog::shown_coordinates(quantity).size();
  detail::parallel_for(table.size(), [&](std::size_t index) {
    const std::size_t size = points.size() / table.size();
    const std::span<const Rational> point = points.subspan(index * size, size);
    std::vector<Value> values = std::move(results[index]);
    if (with_rounding && !accuracy.is_binary64()) narrow_to_one_double(*this, point, values);

    io::Row& row = table[index];
    row.reserve(width);
    row.assign(point.begin(), point.begin() + static_cast<long>(shown));
    for (const detail::Annotation& annotation : definition.annotations)
      row.emplace_back(annotation.text(point, accuracy));
    int bits = 0;
    for (Value& value : values) {
      bits = std::max(bits, value.bits());
      row.emplace_back(std::move(value));
    }
    if (with_evidence) add_evidence(*this, point, bits, row);
  });
  return table;
}

Accuracy evidence_accuracy(const Accuracy& accuracy) {
  return accuracy.is_binary64() ? Accuracy::digits(std::numeric_limits<double>::max_digits10) : accuracy;
}

bool is_undecided(const io::Row& row) {
  return std::any_of(row.begin(), row.end(), [](const io::Cell& cell) {
    const auto* value = std::get_if<Value>(&cell);
    return value != nullptr && value->status() == Status::undecided;
  });
}

}  // namespace rmtcert::app
