// The quantities of ridge regression on a spectrum, or on random features of one, in the fast arithmetic.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "population/kappa_quantity.hpp"
#include "ridge/feature_curve.hpp"
#include "ridge/filter_inputs.hpp"

namespace rmtcert::detail {

/// As FeatureMap.
struct FeatureSetting {
  FastValue width;
  FastValue zeta;
  FastValue delta;
};

/// Each function is a QuantityDefinition::filter.
class RidgeFilter {
 public:
  using Points = std::span<const FastValue>;
  using Fields = std::span<FastValue>;

  RidgeFilter(const Spectrum& spectrum, std::optional<Target> target,
              fast::Instructions instructions = fast::Instructions::best)
      : inputs_(std::make_shared<FastInputs>(spectrum, std::move(target), instructions)) {}
  explicit RidgeFilter(std::shared_ptr<const KernelInputs> inputs) : inputs_(std::move(inputs)) {}
  /// For random features of the inputs of a filter that has none.
  RidgeFilter(const RidgeFilter& inputs, FeatureMap map, Real trace)
      : inputs_(inputs.inputs_), map_(std::move(map)), trace_(std::move(trace)) {}

  void kappa(Points points, RidgeCoordinate coordinate, Fields fields) const {
    run({}, points, coordinate, false, fields);
  }
  void error(Points points, RidgeCoordinate coordinate, Fields fields) const {
    run({}, points, coordinate, true, fields);
  }
  /// Either of those. Unless `settings` is empty, each point has its own features in place of the filter's.
  void run(std::span<const FeatureSetting> settings, Points points, RidgeCoordinate coordinate, bool is_error,
           Fields fields) const;
  /// At points of n, the ridge and the row. Not for random features.
  void resolvent(Points points, RidgeCoordinate coordinate, Fields fields) const;
  /// At points of n.
  void optimal(Points points, RidgeCoordinate coordinate, Fields fields) const;

  /// Only for random features.
  [[nodiscard]] const FeatureSetting& setting() const;

 private:
  /// The entries of one resolvent come in many calls, which share this.
  struct LastRoot {
    std::vector<FastValue> point;
    bool is_lambda = false;
    bool allows_negative = false;
    std::vector<FastValue> kappa;
  };

  /// Nothing unless they are proved to be of the kind that the kernel takes.
  [[nodiscard]] std::optional<fast::FeatureNumbers> features_at(const FeatureSetting& setting) const;
  [[nodiscard]] std::vector<FastValue> roots_at(const std::vector<FastValue>& points, RidgeCoordinate coordinate) const;

  std::shared_ptr<const KernelInputs> inputs_;
  std::optional<FeatureMap> map_;
  Real trace_;  ///< of the inputs of features
  Memo<FeatureSetting> setting_;
  Memo<FastValue> inverse_trace_;
  mutable std::mutex mutex_;
  mutable LastRoot last_;
};

/// One of those functions as a quantity's filter; none if the model has no RidgeFilter.
template <class Function>
[[nodiscard]] Filter filter_of(const std::shared_ptr<const RidgeFilter>& filter, Function function,
                               RidgeCoordinate coordinate) {
  if (!filter) return {};
  return [=](auto points, auto fields) { std::invoke(function, *filter, points, coordinate, fields); };
}

}  // namespace rmtcert::detail
