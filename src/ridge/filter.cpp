#include "ridge/filter.hpp"

#include <algorithm>
#include <cstring>

#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "population/spectrum_data.hpp"
#include "ridge/filter_optimum.hpp"

namespace rmtcert::detail {

namespace {

/// About the largest of every `stride`-th number.
double largest_of(RidgeFilter::Points numbers, std::size_t stride) {
  double largest = 0;
  for (std::size_t index = 0; index < numbers.size(); index += stride) {
    if (numbers[index].is_finite()) largest = std::max(largest, numbers[index].high);
  }
  return largest;
}

/// Compares bits, which takes no branch for each part.
bool is_same_ball(const FastValue& a, const FastValue& b) {
  return std::memcmp(&a, &b, offsetof(FastValue, is_rational)) == 0;
}

}  // namespace

const FeatureSetting& RidgeFilter::setting() const {
  return setting_.get(0, [&] {
    return FeatureSetting{FastValue::of(map_.value().width), FastValue::of(map_->zeta), FastValue::of(map_->delta)};
  });
}

std::optional<fast::FeatureNumbers> RidgeFilter::features_at(const FeatureSetting& setting) const {
  if (!inputs_->is_semidefinite()) return std::nullopt;
  const FastValue& scale = inverse_trace_.get(0, [&] { return FastValue::of(Real(1) / trace_); });
  const fast::FeatureNumbers numbers{{setting.width, FastValue::of(setting.zeta.ball() * scale.ball()), setting.delta}};
  if (!is_positive(numbers.map.a.ball()) || !is_positive(setting.width.ball())) return std::nullopt;
  if (!setting.delta.is_zero()) return is_positive(setting.delta.ball()) ? std::optional(numbers) : std::nullopt;
  if (!inputs_->rank()) return numbers;
  const FastValue rank = inputs_->rank().value();
  const fast::FastBall<double> excess = setting.width.ball() - rank.ball();
  if (is_negative(excess)) return numbers;
  if (is_positive(excess) || (setting.width == rank && rank.radius == 0)) return {{numbers.map, true}};
  return std::nullopt;
}

void RidgeFilter::run(std::span<const FeatureSetting> settings, Points points, RidgeCoordinate coordinate,
                      bool is_error, Fields fields) const {
  const std::size_t count = points.size() / 2;
  if (count == 0) return;
  const std::size_t stride = settings.empty() ? 0 : 1;
  double samples = map_ ? 0 : largest_of(points, 2);
  std::vector<fast::FeatureNumbers> features;  // those that are declined claim nothing
  for (const FeatureSetting& each : map_&& settings.empty() ? std::span(&setting(), 1) : settings) {
    const std::optional<fast::FeatureNumbers> numbers = features_at(each);
    if (!numbers && stride == 0) return;
    features.push_back(numbers.value_or(fast::FeatureNumbers()));
    samples = std::max(samples, features.back().map.n1.high);
  }
  const bool has_negative =
      coordinate.allows_negative && std::ranges::any_of(points, [](const FastValue& x) { return x.high < 0; });
  const fast::InputNumbers* const inputs = inputs_->summed({is_error, count, samples, has_negative && !map_});
  if (inputs == nullptr) return;
  const std::size_t each = fields.size() / count;
  const auto run_rows = [&](const fast::InputNumbers* numbers, std::size_t first, std::size_t size) {
    if (numbers == nullptr) return;
    const fast::RidgeBatch batch{numbers,
                                 map_ ? &features[stride * first] : nullptr,
                                 stride,
                                 is_error,
                                 coordinate.is_lambda,
                                 coordinate.allows_negative,
                                 size,
                                 &points[2 * first],
                                 each,
                                 &fields[each * first]};
    fast::run_ridge_kernel(inputs_->instructions(), batch);
  };
  in_parts(inputs->spectrum.size, count, [&](std::size_t first, std::size_t size) {
    for (const std::size_t end = first + size; first < end; first += size) {
      size = stride == 0 ? end - first : 1;
      while (first + size < end && features[first + size].spans_inputs == features[first].spans_inputs) ++size;
      run_rows(inputs, first, size);
    }
  });
  // Bins cost some 25 bits. Where that leaves a rounding open, the list itself is far cheaper than ball arithmetic.
  const auto is_near_tie = [](const FastValue& field) { return field.is_finite() && std::isnan(field.rounded()); };
  for (std::size_t row = 0; inputs->labels.is_squared && row < count; ++row) {
    check_interrupt();
    if (std::ranges::any_of(fields.subspan(each * row, each), is_near_tie)) run_rows(inputs_->listed(is_error), row, 1);
  }
}

void RidgeFilter::optimal(Points points, RidgeCoordinate coordinate, Fields fields) const {
  constexpr std::size_t roots_per_search = 10;
  constexpr std::size_t points_per_part = 32;  // which share their samples
  constexpr std::size_t each = 3;
  const std::optional<fast::FeatureNumbers> features = map_ ? features_at(setting()) : std::nullopt;
  if ((map_ && !features) || !inputs_->is_semidefinite()) return;
  const double samples = features ? features->map.n1.high : largest_of(points, 1);
  const fast::InputNumbers* const inputs = inputs_->summed({true, roots_per_search * points.size(), samples});
  if (inputs == nullptr) return;
  parallel_for((points.size() + points_per_part - 1) / points_per_part, [&](std::size_t part) {
    const std::size_t first = part * points_per_part;
    const std::size_t size = std::min(points_per_part, points.size() - first);
    enclose_optima({*inputs, features ? &*features : nullptr, inputs_->instructions()}, coordinate.allows_negative,
                   points.subspan(first, size), fields.subspan(each * first, each * size));
  });
}

std::vector<FastValue> RidgeFilter::roots_at(const std::vector<FastValue>& points, RidgeCoordinate coordinate) const {
  std::vector<FastValue> roots(points.size() / 2);
  if (roots.size() != 1) {
    kappa(points, coordinate, roots);
    return roots;
  }
  const std::lock_guard lock(mutex_);
  if (last_.point != points || last_.is_lambda != coordinate.is_lambda ||
      last_.allows_negative != coordinate.allows_negative) {
    kappa(points, coordinate, roots);
    last_ = {points, coordinate.is_lambda, coordinate.allows_negative, roots};
  }
  return last_.kappa;
}

/// Equal balls share a root, since its enclosure holds for every point of them.
void RidgeFilter::resolvent(Points points, RidgeCoordinate coordinate, Fields fields) const {
  const fast::InputNumbers* const inputs = inputs_->listed(false);
  if (inputs == nullptr) return;
  std::vector<FastValue> distinct;
  std::vector<std::size_t> starts;
  for (std::size_t row = 0; row < fields.size(); ++row) {
    const FastValue* const point = &points[3 * row];
    if (row == 0 || !is_same_ball(point[0], point[-3]) || !is_same_ball(point[1], point[-2])) {
      distinct.insert(distinct.end(), point, point + 2);
      starts.push_back(row);
    }
  }
  starts.push_back(fields.size());
  const std::vector<FastValue> roots = roots_at(distinct, coordinate);
  for (std::size_t k = 0; k < roots.size(); ++k) {
    const FastValue& ridge = distinct[2 * k + 1];
    const FastValue gamma = coordinate.is_lambda ? FastValue::of(ridge.ball() / distinct[2 * k].ball()) : ridge;
    fast::run_ridge_kernel(inputs_->instructions(),
                           fast::ResolventBatch{roots[k], gamma, starts[k + 1] - starts[k], &inputs->spectrum,
                                                &points[3 * starts[k]], &fields[starts[k]]});
  }
}

}  // namespace rmtcert::detail
