// The quantities of ridge regression on a list of eigenvalues, in the fast arithmetic.
#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "population/filter_spectrum.hpp"
#include "population/kappa_quantity.hpp"
#include "ridge/filter_batch.hpp"
#include "ridge/target.hpp"

namespace rmtcert::detail {

/// Each function is a QuantityDefinition::filter. It leaves negative ridges to ball arithmetic.
class RidgeFilter {
 public:
  using Points = std::span<const FastValue>;
  using Fields = std::span<FastValue>;

  RidgeFilter(const Spectrum& spectrum, std::optional<Target> target,
              fast::Instructions instructions = fast::Instructions::best)
      : spectrum_(spectrum), target_(std::move(target)), instructions_(instructions) {}

  void kappa(Points points, bool is_lambda, Fields fields) const { run(points, is_lambda, false, fields); }
  void error(Points points, bool is_lambda, Fields fields) const { run(points, is_lambda, true, fields); }
  /// At points of n, the ridge and the row.
  void resolvent(Points points, bool is_lambda, Fields fields) const;

 private:
  struct Labels {
    FastList vector;
    fast::LabelNumbers numbers;
  };
  /// The entries of one resolvent come in many calls, which share this.
  struct LastRoot {
    std::vector<FastValue> point;
    bool is_lambda = false;
    std::vector<FastValue> fields;
  };

  void run(Points points, bool is_lambda, bool with_labels, Fields fields) const;
  [[nodiscard]] const fast::LabelNumbers& labels(const fast::SpectrumNumbers& numbers) const;
  [[nodiscard]] std::vector<FastValue> roots_at(const std::vector<FastValue>& points, bool is_lambda) const;

  FastSpectrum spectrum_;
  std::optional<Target> target_;
  fast::Instructions instructions_;
  Memo<std::unique_ptr<const Labels>> labels_;
  mutable std::mutex mutex_;
  mutable LastRoot last_;
};

/// One of those functions as a quantity's filter; none if the model has no RidgeFilter.
template <class Function>
[[nodiscard]] Filter filter_of(const std::shared_ptr<const RidgeFilter>& filter, Function function,
                               RidgeCoordinate coordinate) {
  if (!filter) return {};
  return [=](auto points, auto fields) { std::invoke(function, *filter, points, coordinate.is_lambda, fields); };
}

}  // namespace rmtcert::detail
