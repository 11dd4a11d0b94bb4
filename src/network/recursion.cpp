#include "network/recursion.hpp"

#include <algorithm>

#include "network/moment_matrix.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::network {
namespace {

/// The features of the student or of the teacher, as they pass through its layers.
struct Features {
  MomentMatrix covariance;
  std::vector<Ball> means;  ///< empty while they are zero
};

/// What one layer did.
struct Passage {
  std::vector<Neuron> neurons;
  std::vector<Ball> variances;  ///< of each neuron's own input, also in the shared form
};

/// The precision that integrals aim at. They cost far more than sums, and lose less.
int integral_bits(int bits) { return std::max(bits - 32, 3 * bits / 4); }

std::string layer_name(std::size_t depth) { return "layer " + std::to_string(depth + 1); }

Ball average(const std::vector<Ball>& values) {
  Ball sum;
  for (const Ball& value : values) sum += value;
  return sum / values.size();
}

std::vector<Ball> each_neuron(const std::vector<Neuron>& neurons, std::size_t width, Ball activation::Moments::*field) {
  std::vector<Ball> values;
  for (std::size_t i = 0; i < width; ++i) values.push_back(for_neuron(neurons, i).moments.*field);
  return values;
}

Ball input_mean(const Array& weights, std::size_t row, const std::vector<Ball>& means, int bits) {
  Ball sum = Ball::zero(bits);
  for (std::size_t j = 0; j < means.size(); ++j) sum += weights.enclose(row * means.size() + j, bits) * means[j];
  return sum;
}

Passage pass(Features& features, const Network& network, const std::vector<Layer>& layers, std::size_t depth,
             int bits) {
  const Layer& layer = layers[depth];
  const std::size_t width = layer.weights.rows();
  const bool is_shared = !is_per_neuron(network, layers, depth);
  std::optional<Ball> stated;
  if (is_shared && layer.row_covariance) stated = features.covariance.pair_with(*layer.row_covariance);
  features.covariance.transform(&layer.weights, &layer.weights);

  Passage result = {std::vector<Neuron>(is_shared ? 1 : width), features.covariance.diagonal()};
  parallel_for(result.neurons.size(), [&](std::size_t i) {
    const activation::Gaussian input = {input_mean(layer.weights, i, features.means, bits),
                                        is_shared ? stated.value_or(average(result.variances)) : result.variances[i]};
    if (input.variance.is_negative()) {
      throw InputError("a variance in " + layer_name(depth) +
                       " is negative: a covariance is not positive semidefinite");
    }
    result.neurons[i] = {&layer.activation.model(), input,
                         enclose_moments(layer.activation.model(), input, integral_bits(bits))};
  });

  const std::vector<Ball> slopes = each_neuron(result.neurons, width, &activation::Moments::slope);
  features.covariance.scale(slopes, slopes);
  features.covariance.add_diagonal(each_neuron(result.neurons, width, &activation::Moments::residual));
  features.covariance.symmetrise();
  if (!is_shared) features.means = each_neuron(result.neurons, width, &activation::Moments::mean);
  return result;
}

Pair enclose_pair(const Neuron& f, const Neuron& g, const Ball& covariance, const Ball& variances, std::size_t depth,
                  int bits) {
  const Ball correlation = covariance.is_zero() ? covariance : covariance / sqrt(variances);
  if (is_less(variances, covariance * covariance) == Truth::yes) {
    throw InputError("the correlation of the student and the teacher in " + layer_name(depth) +
                     " is beyond 1: the covariances given do not fit together");
  }
  return {covariance, cross_residual(f, g, correlation, integral_bits(bits))};
}

/// The cross terms of a layer, from the diagonal of W Phi V^T or from the covariance that the rows' own gives.
std::vector<Pair> enclose_pairs(const Passage& student, const Passage& teacher, const std::vector<Ball>& diagonal,
                                const std::optional<Ball>& stated, bool is_shared, std::size_t depth, int bits) {
  if (is_shared) {
    const Neuron& f = student.neurons.front();
    const Neuron& g = teacher.neurons.front();
    return {enclose_pair(f, g, stated.value_or(average(diagonal)), f.input.variance * g.input.variance, depth, bits)};
  }
  std::vector<Pair> pairs(diagonal.size());
  parallel_for(pairs.size(), [&](std::size_t i) {
    pairs[i] = enclose_pair(for_neuron(student.neurons, i), for_neuron(teacher.neurons, i), diagonal[i],
                            student.variances[i] * teacher.variances[i], depth, bits);
  });
  return pairs;
}

bool is_shared_pair(const Network& network, std::size_t depth) {
  return !is_per_neuron(network, network.student, depth) && !is_per_neuron(network, network.teacher, depth);
}

std::vector<Pair> pass_cross(MomentMatrix& phi, const Network& network, const Passage& student, const Passage& teacher,
                             std::size_t depth, int bits) {
  const auto weights = [&](const std::vector<Layer>& layers) {
    return depth < layers.size() ? &layers[depth].weights : nullptr;
  };
  const bool is_paired = are_rows_paired(network, depth);
  const bool is_shared = is_paired && is_shared_pair(network, depth);
  std::optional<Ball> stated;
  if (is_shared && network.teacher[depth].cross_row_covariance) {
    stated = phi.pair_with(*network.teacher[depth].cross_row_covariance);
  }
  phi.transform(weights(network.student), weights(network.teacher));
  std::vector<Pair> pairs;
  if (is_paired) pairs = enclose_pairs(student, teacher, phi.diagonal(), stated, is_shared, depth, bits);

  phi.scale(each_neuron(student.neurons, student.variances.size(), &activation::Moments::slope),
            each_neuron(teacher.neurons, teacher.variances.size(), &activation::Moments::slope));
  std::vector<Ball> residuals;
  for (std::size_t i = 0; is_paired && i < student.variances.size(); ++i)
    residuals.push_back(for_neuron(pairs, i).residual.value);
  phi.add_diagonal(residuals);
  return pairs;
}

std::string find_limit(const LayerEnclosures& layer, std::size_t depth) {
  const auto is_limited = [](const Neuron& neuron) { return !neuron.moments.is_converged || neuron.moments.is_capped; };
  if (std::any_of(layer.student.begin(), layer.student.end(), is_limited) ||
      std::any_of(layer.teacher.begin(), layer.teacher.end(), is_limited)) {
    return "an integral in " + layer_name(depth) + " needs more evaluations or precision than quadrature allows";
  }
  if (std::all_of(layer.cross.begin(), layer.cross.end(), [](const Pair& pair) { return pair.residual.is_converged; }))
    return {};
  return "the series for the cross term in " + layer_name(depth) + " converges too slowly at so high a correlation";
}

}  // namespace

bool is_per_neuron(const Network& network, const std::vector<Layer>& layers, std::size_t depth) {
  return network.is_per_neuron ||
         std::any_of(layers.begin(), layers.begin() + static_cast<long>(depth) + 1,
                     [](const Layer& layer) { return !layer.activation.model().structure.is_odd; });
}

bool are_rows_paired(const Network& network, std::size_t depth) {
  if (depth >= network.student.size() || depth >= network.teacher.size()) return false;
  const Layer& student = network.student[depth];
  const Layer& teacher = network.teacher[depth];
  if (teacher.has_independent_rows || student.weights.rows() != teacher.weights.rows()) return false;
  // A correlation cannot be formed from one stated covariance and one measured on the weights.
  const bool is_stated = (student.row_covariance || teacher.row_covariance) && is_shared_pair(network, depth);
  return teacher.cross_row_covariance || !is_stated;
}

Enclosures enclose_network(const Network& network, int bits) {
  const std::size_t depths = std::max(network.student.size(), network.teacher.size());
  // Each layer's sums of products lose about log2 of its width.
  const int working_bits = bits + 8 + 10 * static_cast<int>(depths);
  const bool has_teacher = !network.teacher.empty();
  const std::size_t inputs = network.student.front().weights.columns();
  const auto start = [&](bool is_needed) {
    return is_needed && network.input_covariance ? MomentMatrix(*network.input_covariance, working_bits)
                                                 : MomentMatrix(is_needed ? inputs : 0, working_bits);
  };
  Features student = {start(true)};
  Features teacher = {start(has_teacher)};
  MomentMatrix phi = start(has_teacher);

  Enclosures result;
  for (std::size_t depth = 0; depth < depths; ++depth) {
    report_progress("linearising layers", depth, depths);
    Passage first =
        depth < network.student.size() ? pass(student, network, network.student, depth, working_bits) : Passage();
    Passage second =
        depth < network.teacher.size() ? pass(teacher, network, network.teacher, depth, working_bits) : Passage();
    std::vector<Pair> pairs =
        has_teacher ? pass_cross(phi, network, first, second, depth, working_bits) : std::vector<Pair>();
    result.layers.push_back({std::move(first.neurons), std::move(second.neurons), std::move(pairs)});
    if (result.limit.empty()) result.limit = find_limit(result.layers.back(), depth);
  }
  report_progress("linearising layers", depths, depths);
  result.omega = student.covariance.entries();
  result.psi = teacher.covariance.entries();
  result.phi = phi.entries();
  return result;
}

}  // namespace rmtcert::detail::network
