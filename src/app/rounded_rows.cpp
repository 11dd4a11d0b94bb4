#include "app/rounded_rows.hpp"

#include <algorithm>

#include "catalog/sweep.hpp"
#include "numeric/plain_double.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::app {

bool shows_only_doubles(const RowMaker& maker, const Destination& destination) {
  const detail::QuantityDefinition& definition = maker.quantity.definition();
  return destination.format == io::Format::csv && destination.report.empty() && maker.accuracy.is_binary64() &&
         !maker.accuracy.max_bits() && !maker.with_evidence && definition.has_filter() &&
         definition.annotations.empty() && !catalog::lists_rows(maker.quantity);
}

std::function<void()> prepare_rounded_rows(const catalog::Grid& grid, std::size_t start, std::size_t count,
                                           Publication& publication, const PrepareRows& prepare) {
  const std::optional<std::vector<double>> points = grid.doubles(start, count);
  if (!points) return prepare(start, count);
  const std::size_t in = grid.quantity().coordinates().size(), out = grid.quantity().fields().size();
  const std::vector<double> fields = detail::filter_rows(grid.quantity(), *points);
  const auto is_declined = [&](std::size_t row) {
    return std::ranges::any_of(std::span(fields).subspan(row * out, out), [](double x) { return std::isnan(x); });
  };
  std::vector<std::function<void()>> steps;
  for (std::size_t first = 0, end = 0; first < count; first = end) {
    const bool is_left = is_declined(first);
    while (end < count && is_declined(end) == is_left) ++end;
    const auto inputs = std::span(*points).subspan(first * in, (end - first) * in);
    const auto results = std::span(fields).subspan(first * out, (end - first) * out);
    steps.push_back(is_left ? prepare(start + first, end - first)
                            : publication.prepare({end - first, inputs, results}));
  }
  return [steps = std::move(steps)] {
    for (const auto& step : steps) step();
  };
}

}  // namespace rmtcert::app
