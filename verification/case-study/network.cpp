#include "network.hpp"

#include <algorithm>
#include <cmath>

#include "sampling/matrix.hpp"

namespace rmtcert::case_study {
namespace {

using sampling::Dataset;
using sampling::entries_of;
using sampling::Matrix;
using sampling::multiply;
using sampling::Transpose;

Matrix relu_layer(const Matrix& inputs, const Matrix& weights) {
  Matrix outputs = multiply(inputs, weights, Transpose::second);
  for (double& entry : entries_of(outputs)) entry = std::max(entry, 0.0);
  return outputs;
}

/// Takes the gradient with respect to a layer's outputs to that with respect to the preactivations of the layer before.
Matrix propagate_back(const Matrix& gradient, const Matrix& weights, const Matrix& inputs) {
  Matrix earlier = multiply(gradient, weights);
  std::ranges::transform(entries_of(earlier), entries_of(inputs), entries_of(earlier).begin(),
                         [](double slope, double input) { return input > 0 ? slope : 0; });
  return earlier;
}

Matrix initial_weights(std::size_t outputs, std::size_t inputs, sampling::Random& random) {
  return random.normal_matrix(outputs, inputs, std::sqrt(2 / static_cast<double>(inputs)));
}

}  // namespace

Network::Layer::Layer(Matrix initial) : weights(std::move(initial)), mean(weights.size()), square(mean.size()) {}

void Network::Layer::descend(const Matrix& gradient, std::size_t step) {
  constexpr double mean_decay = 0.9;
  constexpr double square_decay = 0.999;
  const double rate = learning_rate * std::sqrt(1 - std::pow(square_decay, step)) / (1 - std::pow(mean_decay, step));
  const std::span slopes = entries_of(gradient);
  const std::span entries = entries_of(weights);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    mean[i] += (1 - mean_decay) * (slopes[i] - mean[i]);
    square[i] += (1 - square_decay) * (slopes[i] * slopes[i] - square[i]);
    entries[i] -= rate * mean[i] / (std::sqrt(square[i]) + 1e-8);
  }
}

Network::Network(std::size_t inputs, std::size_t width, std::uint64_t seed)
    : random_(seed, 0, 1),
      layers_{Layer(initial_weights(width, inputs, random_)), Layer(initial_weights(width, width, random_)),
              Layer(Matrix::Zero(1, static_cast<Eigen::Index>(width)))} {}

void Network::step(const Dataset& batch) {
  auto& [first, second, last] = layers_;
  const Matrix hidden = relu_layer(batch.features, first.weights);
  const Matrix top = relu_layer(hidden, second.weights);
  Matrix at_output = multiply(top, last.weights, Transpose::second);
  for (Eigen::Index i = 0; i < at_output.rows(); ++i)
    at_output(i, 0) = 2 * (at_output(i, 0) - batch.labels[i]) / batch_size;
  const Matrix at_top = propagate_back(at_output, last.weights, top);
  const Matrix at_hidden = propagate_back(at_top, second.weights, hidden);
  ++steps_;
  last.descend(multiply(at_output, top, Transpose::first), steps_);
  second.descend(multiply(at_top, hidden, Transpose::first), steps_);
  first.descend(multiply(at_hidden, batch.features, Transpose::first), steps_);
}

void Network::train_until(std::size_t total, const Dataset& data) {
  std::vector<std::size_t> batch(batch_size);
  while (steps_ < total) {
    std::ranges::generate(batch, [&] { return random_.below(data.size()); });
    step(data.select(batch));
  }
}

Dataset Network::features(const Dataset& images) const {
  return {relu_layer(relu_layer(images.features, layers_[0].weights), layers_[1].weights), images.labels};
}

double Network::output_error(const Dataset& features) const {
  return sampling::column_means(sampling::squared_errors(features, layers_.back().weights)).front();
}

}  // namespace rmtcert::case_study
