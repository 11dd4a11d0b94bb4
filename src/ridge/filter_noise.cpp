#include "ridge/filter_noise.hpp"

#include <algorithm>
#include <bit>

namespace rmtcert::detail {
namespace {

/// The fields of `error` from those at the variance 1: error = noise + bias + variance, the variance is in proportion
/// to the noise, and train_error to the error.
void rescale_noise(std::span<const FastValue> unit, double noise, std::span<FastValue> fields) {
  using Fine = fast::FastBall<double>;
  const FastValue zero = FastValue::exactly(0);
  const FastValue& bias = unit[3];
  const Fine variance = Fine(noise) * unit[4].ball();
  const Fine error = Fine(noise) + bias.ball() + variance;
  const bool has_no_error = noise == 0 && bias.is_zero();
  // A negative error is refused, with a reason, by ball arithmetic.
  if (!has_no_error && !is_positive(error)) return;
  fields[0] = unit[0];
  fields[1] = has_no_error ? zero : FastValue::of(error);
  fields[2] = has_no_error || unit[2].is_zero() ? zero : FastValue::of(unit[2].ball() / unit[1].ball() * error);
  fields[3] = bias;
  fields[4] = noise == 0 ? zero : FastValue::of(variance);
  for (std::size_t field = 1; field < fields.size(); ++field) fields[field].is_rational = unit[field].is_rational;
}

}  // namespace

void NoiseSweep::error(std::span<const FeatureSetting> settings, std::span<const double> noises,
                       RidgeFilter::Points points, RidgeFilter::Fields fields) {
  constexpr std::size_t most_known = 1 << 16;  // about 20 MB
  constexpr std::size_t each = Row().size();
  // One thread at a time, so that none repeats another's points. The filter spreads them over all threads.
  const std::lock_guard lock(mutex_);
  if (known_.size() > most_known) known_.clear();
  std::vector<Row*> rows, new_rows;
  std::vector<FastValue> new_points;
  std::vector<FeatureSetting> new_settings;
  for (std::size_t row = 0; row < noises.size(); ++row) {
    const FeatureSetting setting = settings.empty() ? FeatureSetting() : settings[row];
    Key key{};
    std::size_t next = 0;
    for (const FastValue& x : {points[2 * row], points[2 * row + 1], setting.width, setting.zeta, setting.delta}) {
      for (const double part : {x.high, x.low, x.radius}) key[next++] = std::bit_cast<std::uint64_t>(part);
    }
    const auto [place, is_new] = known_.try_emplace(key);
    rows.push_back(&place->second);
    if (!is_new) continue;
    new_rows.push_back(rows.back());
    new_points.insert(new_points.end(), {points[2 * row], points[2 * row + 1]});
    if (!settings.empty()) new_settings.push_back(setting);
  }
  std::vector<FastValue> found(each * new_rows.size());
  unit_->run(new_settings, new_points, coordinate_, true, found);
  for (std::size_t k = 0; k < new_rows.size(); ++k) std::copy_n(&found[each * k], each, new_rows[k]->begin());
  for (std::size_t row = 0; row < noises.size(); ++row)
    rescale_noise(*rows[row], noises[row], fields.subspan(each * row, each));
}

}  // namespace rmtcert::detail
