// kappa, the error and the resolvent of ridge regression in the fast arithmetic.
#pragma once

#include "ridge/filter_features.hpp"

namespace rmtcert::detail::fast {

template <class V>
class RidgeKernel {
 public:
  RidgeKernel(const RidgeBatch& batch, const Rows<V>& rows)
      : batch_(batch), inputs_(*batch.inputs), rows_(rows), n_(rows.load(batch.points, 2)) {}

  void run() const {
    const Fine ridge = rows_.load(batch_.points + 1, 2);
    const Fine gamma = batch_.is_lambda ? ridge / n_ : ridge;
    const FeatureNumbers* const features = batch_.features;
    const bool has_inputs_rank = features == nullptr || features->spans_inputs;
    const Fine rank = has_inputs_rank ? broadcast<V>(inputs_.spectrum.rank) : load(&Map::n1);
    const Mask<V> is_ridgeless = ridge.high == 0.0 && ridge.low == 0.0 && ridge.radius == 0.0;
    const Mask<V> is_at_zero = is_ridgeless && is_positive(n_ - rank);

    Mask<V> is_wanted = is_positive(ridge) || (has_inputs_rank ? is_ridgeless && !is_at_zero : is_ridgeless);
    if (batch_.allows_negative) is_wanted = is_wanted || is_negative(ridge);
    is_wanted = is_wanted && is_positive(n_);
    if (any(is_wanted)) {
      const Fit fit = features == nullptr ? fit_inputs(gamma, is_wanted) : fit_features(gamma, is_wanted, is_at_zero);
      store_fit(is_positive(fit.kappa) || is_negative(fit.kappa), fit, gamma / fit.kappa, is_ridgeless, false);
      if (!has_inputs_rank && any(is_at_zero)) store_at_zero(is_at_zero, rank, fit.signal);
    }
    if (has_inputs_rank && any(is_at_zero)) {
      const bool needs_sum = batch_.is_error && !inputs_.labels.vanishes_at_zero;
      const Mask<V> has_sums = is_negative(broadcast<V>(inputs_.spectrum.pole));
      store_at_zero(is_at_zero, rank,
                    needs_sum ? only_if(has_sums, sums_at(Fine(0.0)).higher.labels.signal) : Fine(0.0));
    }
  }

 private:
  using Fine = FastBall<V>;
  using Map = FeatureFormulas<FastValue>;

  struct Fit {
    Fine kappa;
    Fine df1;
    Fine df2;
    Fine signal;
  };

  [[nodiscard]] Fine load(FastValue Map::*part) const {
    return gather<V>(
        [&](std::size_t i) -> const FastValue& { return batch_.features[rows_[i] * batch_.feature_stride].map.*part; });
  }

  [[nodiscard]] InputSums<Fine> sums_at(const Fine& kappa) const {
    if (!batch_.is_error) return input_sums<V, Depth::degrees>(inputs_, kappa);
    const bool needs_t2 = batch_.features != nullptr || inputs_.labels.form == LabelForm::general;
    return needs_t2 ? input_sums<V, Depth::signal>(inputs_, kappa) : input_sums<V, Depth::error>(inputs_, kappa);
  }

  [[nodiscard]] Fit fit_inputs(const Fine& gamma, Mask<V> is_wanted) const {
    const Fine kappa = enclose_kappa(inputs_.spectrum, n_, gamma, is_wanted);
    if (batch_.field_count == 1) return {kappa};
    const InputSums<Fine> sums = sums_at(kappa);
    return {kappa, sums.df1, sums.df2, sums.higher.labels.signal};
  }

  [[nodiscard]] Fit fit_features(const Fine& gamma, Mask<V> is_wanted, Mask<V> is_at_zero) const {
    const FeatureFormulas<Fine> map{load(&Map::n1), load(&Map::a), load(&Map::delta)};
    const Fine nu = enclose_nu(inputs_, map, n_, gamma, is_wanted);
    const InputSums<Fine> sums = sums_at(nu);
    // Both forms hold. Each cancels as gamma tends to 0 on one side of n = DF1.
    const Fine ratio = Fine(1.0) - map.df1(nu, sums.df1) / n_;
    const Fine kappa =
        select(n_.high > map.n1.high && is_positive(ratio - Fine(least_ratio)), gamma / ratio, map.kappa(nu, sums.df1));
    const FeatureSumsOf<Fine> at = map.sums(kappa, nu, sums.df1, sums.df2, map.n1 - sums.df2);
    return {only_if(!is_at_zero, kappa), at.df1, at.df2, map.signal(at, sums.higher.labels)};
  }

  void store(std::size_t field, Mask<V> where, const Fine& x, bool is_rational = false) const {
    if (field < batch_.field_count) rows_.store(batch_.fields + field, batch_.field_count, where, x, is_rational);
  }

  /// `ratio` is 1 - df1 / n.
  void store_fit(Mask<V> where, const Fit& fit, const Fine& ratio, Mask<V> interpolates, bool is_rational) const {
    if (!batch_.is_error) {
      store(0, where, fit.kappa);
      store(1, where, fit.df1, is_rational);
      store(2, where, fit.df2, is_rational);
      return;
    }
    const FastValue& given = inputs_.labels.noise;
    const Fine noise = broadcast<V>(given);
    const Fine zero(0.0);
    const Mask<V> has_no_signal = fit.signal.high == 0.0 && fit.signal.low == 0.0 && fit.signal.radius == 0.0;
    const Mask<V> has_no_error = has_no_signal && noise.high == 0.0 && noise.radius == 0.0;
    // A negative error is refused, with a reason, by ball arithmetic.
    where = where && (has_no_error || is_positive(fit.signal + noise));
    const Fine over_slope = n_ / (n_ - fit.df2);
    const Fine error = (fit.signal + noise) * over_slope;
    store(0, where, fit.kappa);
    store(1, where, select(has_no_error, zero, error), is_rational);
    store(2, where, select(has_no_error || interpolates, zero, train_error_of(ratio, error)), is_rational);
    store(3, where, select(has_no_signal, zero, fit.signal * over_slope), is_rational);
    store(4, where, given.is_zero() ? zero : noise_share(noise, fit.df2, n_) * over_slope, is_rational);
  }

  /// Without a ridge, and with more samples than the rank, kappa is 0 and df1 and df2 are the rank.
  void store_at_zero(Mask<V> where, const Fine& rank, const Fine& signal) const {
    store_fit(where, {Fine(0.0), rank, rank, signal}, (n_ - rank) / n_, !where, true);
  }

  /// A smaller 1 - DF1 / n has lost too many of its bits to be a divisor.
  static constexpr double least_ratio = 0x1p-20;

  const RidgeBatch& batch_;
  const InputNumbers& inputs_;
  Rows<V> rows_;
  Fine n_;
};

template <class V>
void run_ridge_kernel(const RidgeBatch& batch) {
  for_rows<V>(batch.size, SpectrumSums<V>(batch.inputs->spectrum).points_at_once(),
              [&](const Rows<V>& rows) { RidgeKernel<V>(batch, rows).run(); });
}

template <class V>
void run_ridge_kernel(const ResolventBatch& batch) {
  const FastBall<V> kappa = broadcast<V>(batch.kappa);
  const FastBall<V> factor = kappa / broadcast<V>(batch.gamma);
  const Column& list = batch.spectrum->eigenvalues;
  const auto size = static_cast<double>(batch.spectrum->size);
  for_rows<V>(
      batch.size, width<V>, [&](const Rows<V>& rows) __attribute__((always_inline)) {
        const FastBall<V> row = rows.load(batch.points + 2, 3);
        const Mask<V> is_listed = row.low == 0.0 && row.radius == 0.0 && row.high > 0.0 && row.high < size + 1 &&
                                  (row.high + 0x1p52) - 0x1p52 == row.high;  // which rounds to an integer
        const V place = blend(is_listed, row.high - 1.0, V(0.0));
        const auto read = [&](const double* numbers) __attribute__((always_inline)) {
          return generate<V>([&](std::size_t i) { return numbers[static_cast<long>(lane(place, i))]; });
        };
        const FastBall<V> eigenvalue = list.low == nullptr
                                           ? FastBall<V>(read(list.high))
                                           : FastBall<V>(read(list.high), read(list.low), read(list.radius));
        const FastBall<V> entry = only_if(is_listed, factor / (eigenvalue + kappa));
        for (std::size_t i = 0; i < rows.count; ++i) {
          // Beside a zero eigenvalue it is 1 / gamma.
          batch.entries[rows.first + i] = {lane(entry.high, i), lane(entry.low, i), lane(entry.radius, i),
                                           lane(eigenvalue.high, i) == 0};
        }
      });
}

}  // namespace rmtcert::detail::fast
