#include "ridge/filter.hpp"

#include <algorithm>

#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

constexpr std::size_t kappa_fields = 3;

FastList label_list(const Target& target, std::size_t size) {
  if (target.decay) {
    return {size,
            [&](std::size_t entry) { return FastValue::of(power_law_entry(entry, *target.decay, fast_value_bits)); }};
  }
  if (target.vector.exact() != nullptr) return FastList(*target.vector.exact());
  const std::vector<Ball> balls = target.vector.enclose(fast_value_bits);
  return {size, [&](std::size_t entry) { return FastValue::of(balls.at(entry)); }};
}

}  // namespace

const fast::LabelNumbers& RidgeFilter::labels(const fast::SpectrumNumbers& numbers) const {
  using Kind = fast::LabelNumbers::Form;
  const auto make = [&] {
    const Target& target = target_.value();
    const Kind form = target.form == Target::Form::linear  ? Kind::linear
                      : target.form == Target::Form::power ? Kind::power
                                                           : Kind::general;
    const bool has_full_rank = spectrum_.spectrum().rank() == spectrum_.spectrum().dimension();
    auto made = std::make_unique<Labels>();
    made->vector = label_list(target, numbers.size);
    made->numbers = {form, made->vector.column(), FastValue::of(target.total), FastValue::of(target.noise_or_zero()),
                     form == Kind::linear || (form == Kind::power && has_full_rank)};
    return made;
  };
  return labels_.get(0, make)->numbers;
}

void RidgeFilter::run(Points points, bool is_lambda, bool with_labels, Fields fields) const {
  const std::size_t count = points.size() / 2;
  if (count == 0 || !spectrum_.takes(count)) return;
  const fast::SpectrumNumbers& numbers = spectrum_.numbers();
  const fast::LabelNumbers* const given = with_labels ? &labels(numbers) : nullptr;
  const std::size_t each = fields.size() / count;
  spectrum_.in_parts(count, [&](std::size_t first, std::size_t size) {
    const fast::RidgeBatch batch{&numbers, given, is_lambda, size, &points[2 * first], each, &fields[each * first]};
    fast::with_lanes(instructions_, [&]<class V>() { fast::run_ridge_kernel<V>(batch); });
  });
}

std::vector<FastValue> RidgeFilter::roots_at(const std::vector<FastValue>& points, bool is_lambda) const {
  std::vector<FastValue> fields(points.size() / 2 * kappa_fields);
  if (points.size() != 2) {
    kappa(points, is_lambda, fields);
    return fields;
  }
  const std::lock_guard lock(mutex_);
  if (last_.point != points || last_.is_lambda != is_lambda) {
    kappa(points, is_lambda, fields);
    last_ = {points, is_lambda, fields};
  }
  return last_.fields;
}

/// Equal balls share a root, since its enclosure holds for every point of them.
void RidgeFilter::resolvent(Points points, bool is_lambda, Fields fields) const {
  std::vector<FastValue> distinct;
  std::vector<std::size_t> starts;
  for (std::size_t row = 0; row < fields.size(); ++row) {
    const FastValue* const point = &points[3 * row];
    if (row > 0 && point[0] == point[-3] && point[1] == point[-2]) continue;
    distinct.insert(distinct.end(), point, point + 2);
    starts.push_back(row);
  }
  starts.push_back(fields.size());
  const std::vector<FastValue> roots = roots_at(distinct, is_lambda);
  if (std::ranges::none_of(roots, &FastValue::is_finite)) return;

  const fast::SpectrumNumbers& numbers = spectrum_.numbers();
  for (std::size_t row = 0; row < fields.size(); ++row) {
    const FastValue& index = points[3 * row + 2];
    if (!(index.high >= 1 && index.high <= static_cast<double>(numbers.size))) continue;
    const auto entry = static_cast<std::size_t>(index.high);
    if (index == FastValue::exactly(static_cast<double>(entry))) fields[row] = numbers.eigenvalues[entry - 1];
  }
  for (std::size_t k = 0; k + 1 < starts.size(); ++k) {
    const FastValue& ridge = distinct[2 * k + 1];
    const FastValue gamma = is_lambda ? FastValue::of(ridge.ball() / distinct[2 * k].ball()) : ridge;
    const fast::ResolventBatch batch{roots[kappa_fields * k], gamma, starts[k + 1] - starts[k], &fields[starts[k]]};
    fast::with_lanes(instructions_, [&]<class V>() { fast::run_ridge_kernel<V>(batch); });
  }
}

}  // namespace rmtcert::detail
