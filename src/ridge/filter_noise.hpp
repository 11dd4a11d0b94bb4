// The error at many noise variances. No root and no sum depends on the noise, so each point is solved once.
#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "ridge/filter.hpp"

namespace rmtcert::detail {

/// Safe on several threads.
class NoiseSweep {
 public:
  /// The labels of `unit` must state a noise variance of 1.
  NoiseSweep(std::shared_ptr<const RidgeFilter> unit, RidgeCoordinate coordinate)
      : unit_(std::move(unit)), coordinate_(coordinate) {}

  /// As RidgeFilter::run, with a noise variance for each point, which is not negative.
  void error(std::span<const FeatureSetting> settings, std::span<const double> noises, RidgeFilter::Points points,
             RidgeFilter::Fields fields);

 private:
  /// The bits of a point and its setting.
  using Key = std::array<std::uint64_t, 15>;
  using Row = std::array<FastValue, 5>;

  std::shared_ptr<const RidgeFilter> unit_;
  RidgeCoordinate coordinate_;
  std::mutex mutex_;
  std::map<Key, Row> known_;  ///< at the variance 1
};

}  // namespace rmtcert::detail
