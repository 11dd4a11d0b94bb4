// kappa and the error of ridge regression in the fast arithmetic. The formulas are those of target.hpp and error.cpp.
#pragma once

#include "population/filter_kappa.hpp"
#include "ridge/filter_batch.hpp"

namespace rmtcert::detail::fast {

template <class V>
class RidgeKernel {
 public:
  RidgeKernel(const RidgeBatch& batch, const Rows<V>& rows)
      : batch_(batch), rows_(rows), sums_(*batch.spectrum), n_(rows.load(batch.points, 2)) {}

  void run() const {
    const Fine ridge = rows_.load(batch_.points + 1, 2);
    const Fine gamma = batch_.is_lambda ? ridge / n_ : ridge;
    const Fine rank = broadcast<V>(batch_.spectrum->rank);
    const Mask<V> is_ridgeless = ridge.high == 0.0 && ridge.low == 0.0 && ridge.radius == 0.0;

    const Mask<V> is_at_zero = is_ridgeless && is_positive(n_ - rank);
    if (any(is_at_zero)) store_at_zero(is_at_zero, rank);

    const Mask<V> has_root = is_positive(n_) && (is_positive(ridge) || (is_ridgeless && is_negative(n_ - rank)));
    if (!any(has_root)) return;
    const Fine kappa = enclose_kappa(*batch_.spectrum, n_, gamma, has_root);
    const Mask<V> holds = is_positive(kappa);
    if (!any(holds)) return;
    if (batch_.labels == nullptr) {
      const auto [df1, df2] = with_df2(kappa, [](const Fine& share, const Fine&, auto) { return share; });
      store(0, holds, kappa);
      store(1, holds, df1);
      store(2, holds, df2);
      return;
    }
    const auto [signal, df2] = signal_and_df2(kappa);
    // A negative error is refused, with a reason, by ball arithmetic.
    const Mask<V> is_valid = holds && is_positive(signal + broadcast<V>(batch_.labels->noise));
    store(0, is_valid, kappa);
    store_error(is_valid, signal, df2, gamma / kappa, false);
    store(2, is_valid && is_ridgeless, Fine(0.0));  // the fit interpolates
  }

 private:
  using Fine = FastBall<V>;
  using Form = LabelNumbers::Form;

  void store(std::size_t field, Mask<V> where, const Fine& x, bool is_rational = false) const {
    if (field < batch_.field_count) rows_.store(batch_.fields + field, batch_.field_count, where, x, is_rational);
  }

  /// The sum of `term(lambda / (lambda + kappa), 1 / (lambda + kappa), read)`, and df2.
  template <class Term>
  [[nodiscard, gnu::noinline, gnu::flatten]] Both<Fine, Fine> with_df2(const Fine& kappa, Term term) const {
    return sums_.template sum<Fine>([&](auto read) {
      const Fine eigenvalue = read(batch_.spectrum->eigenvalues);
      const Fine reciprocal = inverse(eigenvalue + kappa);
      const Fine share = eigenvalue * reciprocal;
      return Both<Fine, Fine>{term(share, reciprocal, read), share * share};
    });
  }

  [[nodiscard]] Both<Fine, Fine> signal_and_df2(const Fine& kappa) const {
    const LabelNumbers& labels = *batch_.labels;
    const auto [sum, df2] = with_df2(kappa, [&](const Fine& share, const Fine& reciprocal, auto read) {
      const Fine v = read(labels.vector);
      const Fine scaled = v * reciprocal;
      if (labels.form == Form::power) return scaled * reciprocal;
      // (lambda + 2 kappa) / (lambda + kappa) is 2 - share.
      return scaled * v * (labels.form == Form::linear ? share : Fine(2.0) - share);
    });
    return {labels.form == Form::general ? broadcast<V>(labels.total) - sum : kappa * kappa * sum, df2};
  }

  void store_error(Mask<V> where, const Fine& signal, const Fine& df2, const Fine& ratio, bool is_rational) const {
    const FastValue& given = batch_.labels->noise;
    const Fine noise = broadcast<V>(given);
    const Fine over_slope = inverse(n_ - df2);  // 1 / (n D)
    const Fine error = (signal + noise) * n_ * over_slope;
    store(1, where, error, is_rational);
    store(2, where, ratio * ratio * error, is_rational);
    store(3, where, signal * n_ * over_slope, is_rational);
    store(4, where, given.is_zero() ? Fine(0.0) : noise * df2 * over_slope, is_rational);
  }

  /// Without a ridge, and with more samples than the rank, kappa is 0 and df1 and df2 are the rank.
  void store_at_zero(Mask<V> where, const Fine& rank) const {
    const Fine zero(0.0);
    store(0, where, zero);
    if (batch_.labels == nullptr) {
      store(1, where, rank, true);
      store(2, where, rank, true);
    } else if (batch_.labels->vanishes_at_zero) {
      store_error(where, zero, rank, (n_ - rank) / n_, true);
      store(3, where, zero);
      for (std::size_t field = 1; field < 3 && batch_.labels->noise.is_zero(); ++field) store(field, where, zero);
    }
  }

  const RidgeBatch& batch_;
  Rows<V> rows_;
  SpectrumSums<V> sums_;
  Fine n_;
};

template <class V>
void run_ridge_kernel(const RidgeBatch& batch) {
  for_rows<V>(batch.size, SpectrumSums<V>(*batch.spectrum).points_at_once(),
              [&](const Rows<V>& rows) { RidgeKernel<V>(batch, rows).run(); });
}

template <class V>
void run_ridge_kernel(const ResolventBatch& batch) {
  const FastBall<V> kappa = broadcast<V>(batch.kappa);
  const FastBall<V> factor = kappa / broadcast<V>(batch.gamma);
  for_rows<V>(batch.size, width<V>, [&](const Rows<V>& rows) {
    const FastBall<V> eigenvalue = rows.load(batch.entries);
    const FastBall<V> entry = factor / (eigenvalue + kappa);
    const Mask<V> is_null = eigenvalue.high == 0.0;
    rows.store(batch.entries, 1, !is_null, entry);
    if (any(is_null)) rows.store(batch.entries, 1, is_null, entry, true);
  });
}

}  // namespace rmtcert::detail::fast
