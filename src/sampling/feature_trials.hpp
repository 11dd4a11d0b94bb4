// Ridge fits on real features: inputs go through actual weights and activations, with no Gaussian equivalence. The
// features are centred by their means over the training and the test samples together.
#pragma once

#include <optional>

#include "rmtcert/network/linearization.hpp"
#include "sampling/ridge_trials.hpp"

namespace rmtcert::sampling {

/// The fresh samples that each trial tests on. Their own noise is then about 3% of the error, and averages out.
constexpr std::size_t test_samples = 2048;

/// Draws this many labelled samples. It is called from several threads at once.
using Source = std::function<Dataset(std::size_t count, Random& random)>;

/// Gaussian inputs through the student, labelled by theta times the teacher's features, or the student's own if there
/// is no teacher, and noise.
[[nodiscard]] Source network_source(const Network& network, std::vector<double> theta, double noise_variance);

/// f(W u), or without an activation W u + noise z. W and z are normal, and drawn afresh in each trial.
struct RandomLayer {
  std::size_t width = 0;
  double deviation = 0;  ///< of the entries of W
  std::optional<Activation> activation;
  double noise = 0;

  [[nodiscard]] Dataset operator()(Dataset inputs, Random& random) const;
};

/// Trains on n fresh samples and tests on `test_samples` more, after the layer if there is one.
[[nodiscard]] Trial sampled_trial(Source source, std::optional<RandomLayer> layer);
/// As holdout_trial, on the layer's features of the samples.
[[nodiscard]] Trial holdout_trial(Dataset data, RandomLayer layer);

}  // namespace rmtcert::sampling
