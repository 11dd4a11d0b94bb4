#include "network/recursion.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "network/layers.hpp"
#include "network/linear_pieces.hpp"
#include "numeric/parallel.hpp"
#include "numeric/slow_task.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::network {
namespace {

/// The features of the student or of the teacher, as they pass through its layers.
struct Features {
  SecondMoments covariance;
  std::vector<Ball> means;  ///< empty while they are zero
};

/// What one layer did.
struct Passage {
  std::optional<LayerMatrix> weights;  ///< absent beyond the network's depth
  std::vector<Neuron> neurons;
  std::vector<Ball> variances;  ///< of each neuron's own input, also in the shared form

  [[nodiscard]] const LayerMatrix* factor() const { return weights ? &*weights : nullptr; }
  [[nodiscard]] std::vector<Ball> each(Ball activation::Moments::*field) const {
    std::vector<Ball> values;
    values.reserve(variances.size());
    for (std::size_t i = 0; i < variances.size(); ++i) values.push_back(for_neuron(neurons, i).moments.*field);
    return values;
  }
};

/// A layer's place, and the bits that it works with.
struct Stage {
  std::size_t depth;
  int sum_bits;
  int integral_bits;  ///< what its results are to keep
  bool is_fast;
};

/// A guess at the bits by which a layer widens what enters it. Too few only cost a further attempt.
int bits_lost(const std::vector<Layer>& layers, std::size_t depth) {
  constexpr int in_moments = 2;
  constexpr int at_kinks = 4;  // more, since adaptive quadrature rounds its results coarsely
  if (depth >= layers.size()) return 0;
  const ActivationModel& model = layers[depth].activation.model();
  const bool is_adaptive = !model.conditions.empty() && !model.structure.is_elementary;
  return static_cast<int>(std::bit_width(layers[depth].weights.columns())) + in_moments + (is_adaptive ? at_kinks : 0);
}

/// What the fast arithmetic gives a product, and what it can use of its operands.
constexpr int fast_product_bits = 96;
constexpr int fast_operand_bits = 104;

/// Each layer carries the bits that those after it will lose, so precision falls with depth.
std::vector<Stage> plan_stages(const Network& network, Attempt attempt) {
  std::vector<Stage> stages(std::max(network.student.size(), network.teacher.size()));
  int bits = attempt.bits;
  for (std::size_t depth = stages.size(); depth-- > 0;) {
    const bool is_fast = depth + attempt.fast_layers >= stages.size();
    const int kept = bits;
    bits += std::max(bits_lost(network.student, depth), bits_lost(network.teacher, depth));
    stages[depth] = {depth, is_fast ? fast_value_bits : bits, kept, is_fast};
    if (is_fast) bits = std::min(bits, fast_operand_bits);
  }
  return stages;
}

std::string layer_name(std::size_t depth) { return "layer " + std::to_string(depth + 1); }

Ball average(const std::vector<Ball>& values) {
  Ball sum;
  for (const Ball& value : values) sum += value;
  return sum / values.size();
}

Passage pass(Features& features, const Network& network, const std::vector<Layer>& layers, const Stage& stage) {
  if (stage.depth >= layers.size()) return {};
  const Layer& layer = layers[stage.depth];
  const ActivationModel& model = layer.activation.model();
  const bool is_shared = !is_per_neuron(network, layers, stage.depth);
  Passage result = {LayerMatrix(layer.weights, {stage.sum_bits, stage.is_fast})};
  std::optional<Ball> stated;
  if (is_shared && layer.row_covariance) stated = pair_with(features.covariance, *layer.row_covariance, stage.sum_bits);
  LayerMatrix covariance =
      transformed(std::move(features.covariance), result.factor(), result.factor(), stage.sum_bits);
  result.variances = covariance.diagonal();

  std::vector<Ball> variances = result.variances;
  if (is_shared) variances = {stated ? *stated : average(variances)};
  const std::vector<Ball> means = features.means.empty()
                                      ? std::vector<Ball>(variances.size(), Ball::zero(stage.sum_bits))
                                      : result.factor()->times(features.means);
  std::optional<LinearPieces> pieces;
  if (model.structure.is_piecewise_linear) pieces.emplace(model, stage.integral_bits, stage.is_fast);
  result.neurons.resize(variances.size());
  SlowTask task("integrating a layer's neurons", variances.size());
  parallel_for(variances.size(), [&](std::size_t i) {
    if (variances[i].is_negative()) {
      throw InputError("a variance in " + layer_name(stage.depth) +
                       " is negative: a covariance is not positive semidefinite");
    }
    const activation::Gaussian input = {means[i], variances[i]};
    result.neurons[i] = {&model, input,
                         pieces ? pieces->moments(input) : enclose_moments(model, input, stage.integral_bits)};
    task.advance();
  });

  const std::vector<Ball> slopes = result.each(&activation::Moments::slope);
  covariance.scale_and_shift(slopes, slopes, result.each(&activation::Moments::residual));
  features.covariance = std::move(covariance);
  if (!is_shared) features.means = result.each(&activation::Moments::mean);
  return result;
}

Pair enclose_pair(const Neuron& f, const Neuron& g, const Ball& covariance, const Ball& variances, const Stage& stage) {
  const Ball correlation = covariance.is_zero() ? covariance : covariance / sqrt(variances);
  if (is_less(variances, covariance * covariance) == Truth::yes) {
    throw InputError("the correlation of the student and the teacher in " + layer_name(stage.depth) +
                     " is beyond 1: the covariances given do not fit together");
  }
  return {covariance, cross_residual(f, g, correlation, stage.integral_bits)};
}

std::vector<Pair> pass_cross(SecondMoments& phi, const Network& network, const Passage& student, const Passage& teacher,
                             const Stage& stage) {
  LayerMatrix next = transformed(phi, student.factor(), teacher.factor(), stage.sum_bits);
  std::vector<Pair> pairs;
  std::vector<Ball> residuals;
  if (are_rows_paired(network, stage.depth)) {
    const std::vector<Ball> diagonal = next.diagonal();
    if (is_shared_pair(network, stage.depth)) {
      const Neuron& f = student.neurons.front();
      const Neuron& g = teacher.neurons.front();
      const std::optional<Array>& stated = network.teacher[stage.depth].cross_row_covariance;
      const Ball covariance = stated ? pair_with(phi, *stated, stage.sum_bits) : average(diagonal);
      pairs = {enclose_pair(f, g, covariance, f.input.variance * g.input.variance, stage)};
    } else {
      pairs.resize(diagonal.size());
      SlowTask task("integrating a layer's cross terms", pairs.size());
      parallel_for(pairs.size(), [&](std::size_t i) {
        pairs[i] = enclose_pair(for_neuron(student.neurons, i), for_neuron(teacher.neurons, i), diagonal[i],
                                student.variances[i] * teacher.variances[i], stage);
        task.advance();
      });
    }
    for (std::size_t i = 0; i < diagonal.size(); ++i) residuals.push_back(for_neuron(pairs, i).residual.value);
  }
  next.scale_and_shift(student.each(&activation::Moments::slope), teacher.each(&activation::Moments::slope), residuals);
  phi = std::move(next);
  return pairs;
}

/// A neuron's cross term with itself is its own residual.
LayerEnclosures with_twin(const std::vector<Neuron>& neurons) {
  LayerEnclosures layer = {neurons, neurons};
  for (const Neuron& neuron : neurons) layer.cross.push_back({neuron.input.variance, {neuron.moments.residual}});
  return layer;
}

bool is_converged(const LayerEnclosures& layer) {
  const auto has_converged = [](const Neuron& neuron) { return neuron.moments.is_converged; };
  return std::ranges::all_of(layer.student, has_converged) && std::ranges::all_of(layer.teacher, has_converged) &&
         std::ranges::all_of(layer.cross, [](const Pair& pair) { return pair.residual.is_converged; });
}

}  // namespace

Attempt plan_fast_attempt(const Network& network, const Accuracy& accuracy) {
  constexpr std::size_t least_width = 16;  // below this Arb is quick, and keeps more results exact
  const std::size_t depth = std::max(network.student.size(), network.teacher.size());
  std::vector<double> input_bits(depth);  // log2 of each layer's inputs
  std::size_t width = 0, outputs = 0;
  for (const std::vector<Layer>* layers : {&network.student, &network.teacher}) {
    for (std::size_t k = 0; k < layers->size(); ++k) {
      const Array& weights = (*layers)[k].weights;
      input_bits[k] = std::max(input_bits[k], std::log2(weights.columns()));
      width = std::max(width, std::min(weights.rows(), weights.columns()));
    }
    if (!layers->empty()) outputs = std::max(outputs, layers->back().weights.rows());
  }
  // Of n^2 entries, the one nearest a tie needs 2 log2(n) more bits. They lie about 1 / sqrt(n) below their scale.
  const double needed = accuracy.digit_count() * 10.0 / 3 + 4 + 2.5 * std::log2(outputs);
  if (accuracy.max_bits() || width < least_width || needed > fast_product_bits || !FastMatrix::is_quick()) return {};
  // Each further layer multiplies the radii by about half its inputs.
  Attempt attempt{static_cast<int>(needed) + 8, 1};
  for (double left = fast_product_bits; attempt.fast_layers < depth; ++attempt.fast_layers) {
    left -= std::max(1.0, input_bits[depth - attempt.fast_layers] - 1);
    if (left < needed) break;
  }
  return attempt;
}

Enclosures enclose_network(const Network& network, std::size_t twin_layers, Attempt attempt) {
  const std::vector<Stage> stages = plan_stages(network, attempt);
  Features student = {input_moments(network.input_covariance, stages.front().sum_bits)};
  Features teacher;
  SecondMoments phi;
  Enclosures result;
  for (const Stage& stage : stages) {
    report_progress("linearising layers", stage.depth, stages.size());
    for (SecondMoments* moments : {&student.covariance, &teacher.covariance, &phi}) {
      if (stage.is_fast && *moments) (*moments)->make_fast();
    }
    if (stage.depth == twin_layers && !network.teacher.empty()) {
      teacher = student;
      phi = student.covariance;
    }
    Passage first = pass(student, network, network.student, stage);
    if (stage.depth < twin_layers) {
      result.layers.push_back(with_twin(first.neurons));
    } else if (network.teacher.empty()) {
      result.layers.push_back({std::move(first.neurons)});
    } else {
      Passage second = pass(teacher, network, network.teacher, stage);
      std::vector<Pair> pairs = pass_cross(phi, network, first, second, stage);
      result.layers.push_back({std::move(first.neurons), std::move(second.neurons), std::move(pairs)});
    }
    if (result.limit.empty() && !is_converged(result.layers.back())) {
      result.limit = "an integral in " + layer_name(stage.depth) + " needs more evaluations than quadrature allows";
    }
  }
  report_progress("linearising layers", stages.size(), stages.size());
  result.omega = std::move(student.covariance).value_or(LayerMatrix());
  result.psi = std::move(teacher.covariance).value_or(LayerMatrix());
  result.phi = std::move(phi).value_or(LayerMatrix());
  return result;
}

}  // namespace rmtcert::detail::network
