// The certified generalisation error against real ridge fits, on pixels and on a network's features as it trains.
// See docs/guide/case-study.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "report/chart.hpp"
#include "rmtcert/numeric/value.hpp"
#include "sampling/ridge_trials.hpp"

namespace rmtcert::case_study {

struct Settings {
  std::string data = "/usr/share/datasets/fashion-mnist";
  std::size_t width = 512;
  std::vector<std::size_t> steps{0, 30, 300, 2400};  ///< the stages of training, ascending
  /// The n of the fits, ascending. By default, powers of two from 32 to 4096 and the two numbers of features.
  std::vector<std::size_t> sizes;
  std::vector<Rational> gammas{Rational(1, 10'000), Rational(1, 100)};
  std::size_t trials = 20;
  std::uint64_t seed = 1;
};

/// One n and one ridge, for one kind of features.
struct Point {
  std::size_t n = 0;
  Rational gamma;
  std::optional<Value> optimal_gamma;  ///< where `gamma` is the optimum, rounded
  Value formula;
  sampling::Mean real;      ///< the test error of fits to real images; its standard error is over training sets
  sampling::Mean gaussian;  ///< the same for Gaussian data with the covariances that the formula was given
  /// The standard error of real - formula: from the training sets, the finite test part and the finite covariance part.
  double uncertainty = 0;

  /// (real - formula) / formula; NaN if the formula is not certified.
  [[nodiscard]] double gap() const;
  /// The real fits are more than three standard errors from the formula.
  [[nodiscard]] bool is_miss() const;
};

struct FeatureMap {
  std::string name;
  std::optional<std::size_t> steps;  ///< of training; empty for pixels
  std::size_t dimension = 0;
  std::size_t constant_features = 0;   ///< on the covariance part: dead units, or blank pixels
  std::optional<double> output_error;  ///< of the network itself, on the test part
  /// For each fixed ridge and last for the optimal one, a point at each n.
  std::vector<std::vector<Point>> points;
  /// For each fixed ridge, the formula on a finer grid of n.
  std::vector<report::Series> curves;
};

struct Study {
  Settings settings;  ///< with the sizes filled in
  std::size_t network_images = 0;
  std::size_t covariance_images = 0;
  std::size_t regression_images = 0;
  std::size_t test_images = 0;
  std::vector<FeatureMap> maps;  ///< pixels, then each stage of the network
};

/// Every result is proved to this many digits.
[[nodiscard]] Accuracy study_accuracy();

/// Tells `announce` as it starts on each kind of features. Throws InputError for bad files or settings.
[[nodiscard]] Study run_study(Settings settings, const std::function<void(const std::string&)>& announce);

}  // namespace rmtcert::case_study
