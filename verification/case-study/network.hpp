// A network with two hidden layers and no biases,
//
//     features(x) = relu(W2 relu(W1 x)),     output(x) = w3 . features(x),
//
// trained on the squared error by Adam, from normal weights of variance 2 / (the layer's inputs) and w3 = 0.
#pragma once

#include <array>
#include <cstdint>

#include "sampling/random.hpp"
#include "sampling/ridge_fit.hpp"

namespace rmtcert::case_study {

class Network {
 public:
  static constexpr std::size_t batch_size = 128;
  static constexpr double learning_rate = 1e-3;

  Network(std::size_t inputs, std::size_t width, std::uint64_t seed);

  /// Trains on batches drawn from `data` until `total` steps have been taken in all.
  void train_until(std::size_t total, const sampling::Dataset& data);

  /// The same labels, with the last hidden layer in place of the images.
  [[nodiscard]] sampling::Dataset features(const sampling::Dataset& images) const;
  /// The mean squared error of the network's own output, on a result of `features`.
  [[nodiscard]] double output_error(const sampling::Dataset& features) const;

 private:
  /// Weights, with Adam's running means of their gradient and of its square.
  struct Layer {
    explicit Layer(sampling::Matrix initial);
    void descend(const sampling::Matrix& gradient, std::size_t step);

    sampling::Matrix weights;
    std::vector<double> mean;
    std::vector<double> square;
  };

  void step(const sampling::Dataset& batch);

  sampling::Random random_;
  std::array<Layer, 3> layers_;
  std::size_t steps_ = 0;
};

}  // namespace rmtcert::case_study
