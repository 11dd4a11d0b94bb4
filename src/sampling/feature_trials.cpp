#include "sampling/feature_trials.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::sampling {
namespace {

Matrix activated(const Matrix& inputs, const Matrix& weights, const Activation& activation) {
  require_drawable(inputs.rows(), weights.rows(), "the features (samples by width)");
  Matrix outputs = multiply(inputs, weights, Transpose::second);
  for (Eigen::Index i = 0; i < outputs.rows(); ++i) {
    detail::check_interrupt();
    for (double& entry : outputs.row(i)) entry = activation(entry);
  }
  if (!outputs.allFinite()) throw InputError("the simulated features overflow double precision; rescale the model");
  return outputs;
}

/// The layers of one network, in double.
class Layers {
 public:
  explicit Layers(const std::vector<Layer>& layers) {
    for (const Layer& layer : layers)
      layers_.emplace_back(as_rows(to_doubles(layer.weights), layer.weights.columns()), layer.activation);
  }

  [[nodiscard]] bool empty() const { return layers_.empty(); }
  [[nodiscard]] Matrix centred_features(Matrix x) const {
    for (const auto& [weights, activation] : layers_) x = activated(x, weights, activation);
    subtract_from_rows(x, column_means(x));
    return x;
  }

 private:
  std::vector<std::pair<Matrix, Activation>> layers_;
};

/// An R with R^T R = the covariance.
Matrix root_of(const Array& covariance) {
  EigenDecomposition modes = eigen_decomposition(as_rows(to_doubles(covariance), covariance.columns()));
  for (Eigen::Index i = 0; i < modes.vectors.rows(); ++i)
    modes.vectors.row(i) *= std::sqrt(std::max(0.0, modes.values[i]));
  return modes.vectors;
}

}  // namespace

Source network_source(const Network& network, std::vector<double> theta, double noise_variance) {
  const std::size_t inputs = network.student.front().weights.columns();
  const Matrix root = network.input_covariance ? root_of(*network.input_covariance) : Matrix();
  return [=, student = Layers(network.student), teacher = Layers(network.teacher), readout = std::move(theta)](
             std::size_t count, Random& random) {
    require_drawable(count, inputs, "the inputs (samples by dimension)");
    Matrix x = random.normal_matrix(count, inputs);
    if (root.size() > 0) x = multiply(x, root);
    Dataset data{student.centred_features(x), {}};
    const Matrix signal = multiply(teacher.empty() ? data.features : teacher.centred_features(x), as_rows(readout, 1));
    for (const double y : entries_of(signal)) data.labels.push_back(y + std::sqrt(noise_variance) * random.normal());
    return data;
  };
}

Dataset RandomLayer::operator()(Dataset inputs, Random& random) const {
  require_drawable(width, inputs.features.cols(), "W (width by the inputs' rank)");
  require_drawable(inputs.size(), width, "the features (samples by width)");
  const Matrix weights = random.normal_matrix(width, inputs.features.cols(), deviation);
  Matrix& x = inputs.features;
  x = activation ? activated(x, weights, *activation) : multiply(x, weights, Transpose::second);
  if (noise > 0) x += random.normal_matrix(inputs.size(), width, noise);
  // Linear features are as centred as their inputs.
  if (activation) subtract_from_rows(x, column_means(x));
  return inputs;
}

Trial sampled_trial(Source source, std::optional<RandomLayer> layer) {
  return [source = std::move(source), layer = std::move(layer)](std::size_t n, std::span<const double> gammas,
                                                                Random& random) {
    Dataset data = source(n + test_samples, random);
    return holdout_errors(layer ? (*layer)(std::move(data), random) : std::move(data), n, gammas, random);
  };
}

Trial holdout_trial(Dataset data, RandomLayer layer) {
  return [data = std::move(data), layer = std::move(layer)](std::size_t n, std::span<const double> gammas,
                                                            Random& random) {
    return holdout_errors(layer(data, random), n, gammas, random);
  };
}

}  // namespace rmtcert::sampling
