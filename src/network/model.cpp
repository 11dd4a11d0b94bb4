#include "network/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "network/layers.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

constexpr std::size_t max_width = 4096;
constexpr std::size_t max_depth = 200;
/// A covariance may miss symmetry and definiteness by this share of its largest entry, as binary32 data does.
constexpr double rounding_level = 1e-5;

using Notes = std::vector<std::string>;

void require_size(const Array& matrix, std::size_t rows, std::size_t columns, const std::string& name) {
  if (matrix.rows() == rows && matrix.columns() == columns) return;
  throw InputError(
      fmt::format("{} is {} x {}, and must be {} x {}", name, matrix.rows(), matrix.columns(), rows, columns));
}

/// The entries over the largest of them: estimates.
std::vector<double> normalised(const Array& matrix) {
  Rational largest;
  for (std::size_t i = 0; i < matrix.size(); ++i) largest = std::max(largest, abs(matrix[i]));
  const Ball unit(largest.is_zero() ? 1 : largest, 64);
  std::vector<double> entries(matrix.size());
  for (std::size_t i = 0; i < matrix.size(); ++i) entries[i] = (matrix.enclose(i, 64) / unit).approximate();
  return entries;
}

/// Cholesky's method in double breaks down, although the diagonal is raised by what rounding could have taken.
bool is_plainly_indefinite(std::vector<double> entries, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    check_interrupt();
    double* const row = &entries[i * size];
    row[i] += rounding_level * std::sqrt(static_cast<double>(size));
    for (std::size_t j = 0; j <= i; ++j) {
      const double* const earlier = &entries[j * size];
      const double rest = row[j] - std::inner_product(row, row + j, earlier, 0.0);
      if (j == i && !(rest > 0)) return true;
      row[j] = j == i ? std::sqrt(rest) : rest / earlier[j];
    }
  }
  return false;
}

void check_covariance(const Array& matrix, std::size_t size, const std::string& name, Notes& notes) {
  require_size(matrix, size, size, name);
  const std::vector<double> entries = normalised(matrix);
  bool is_symmetric = true;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (std::abs(entries[i * size + j] - entries[j * size + i]) > rounding_level) {
        throw InputError(
            fmt::format("{} is not symmetric: entries ({}, {}) and ({}, {}) differ", name, i + 1, j + 1, j + 1, i + 1));
      }
      is_symmetric = is_symmetric && matrix(i, j) == matrix(j, i);
    }
  }
  if (is_plainly_indefinite(entries, size)) throw InputError(name + " is not positive semidefinite");
  if (!is_symmetric) notes.push_back("Rounding left " + name + " asymmetric, so its symmetric part is used.");
}

void check_layers(const Network& network, const std::vector<Layer>& layers, const char* owner, Notes& notes) {
  if (layers.size() > max_depth) throw InputError(fmt::format("the {} has more than {} layers", owner, max_depth));
  std::size_t inputs = network.student.front().weights.columns();
  for (std::size_t depth = 0; depth < layers.size(); ++depth) {
    const Layer& layer = layers[depth];
    const std::string name = fmt::format("the {}'s layer {}", owner, depth + 1);
    if (layer.weights.empty() || layer.weights.rows() > max_width) {
      throw InputError(
          fmt::format("{} has {} neurons, and must have from 1 to {}", name, layer.weights.rows(), max_width));
    }
    if (layer.weights.columns() != inputs) {
      throw InputError(
          fmt::format("the weights of {} are {} x {}, but it has {} inputs: there must be a row for each "
                      "neuron and a column for each input",
                      name, layer.weights.rows(), layer.weights.columns(), inputs));
    }
    if (layer.row_covariance) check_covariance(*layer.row_covariance, inputs, "the row covariance of " + name, notes);
    if ((layer.row_covariance || layer.cross_row_covariance) && network::is_per_neuron(network, layers, depth)) {
      notes.push_back("In " + name + " each neuron has its own variance, so no row covariance is used.");
    } else if (layer.cross_row_covariance && depth < network.student.size() &&
               network::is_per_neuron(network, network.student, depth)) {
      notes.push_back("The cross row covariance of " + name + " is not used, as the student's layer is per-neuron.");
    }
    inputs = layer.weights.rows();
  }
}

void check_pairing(const Network& network) {
  for (const Layer& layer : network.student) {
    if (layer.cross_row_covariance || layer.has_independent_rows) {
      throw InputError("a cross row covariance, or the independence of rows, belongs to the teacher's layer");
    }
  }
  for (std::size_t depth = 0; depth < network.teacher.size(); ++depth) {
    const Layer& layer = network.teacher[depth];
    if (!layer.cross_row_covariance) continue;
    const std::string name = fmt::format("the cross row covariance of the teacher's layer {}", depth + 1);
    if (layer.has_independent_rows) throw InputError(name + " contradicts its independent rows");
    if (!network::are_rows_paired(network, depth)) throw InputError(name + " needs a student's layer of equal width");
    require_size(*layer.cross_row_covariance, network.student[depth].weights.columns(), layer.weights.columns(), name);
  }
}

bool has_per_neuron_layer(const Network& network, const std::vector<Layer>& layers) {
  return !layers.empty() && network::is_per_neuron(network, layers, layers.size() - 1);
}

std::string basis(const Network& network) {
  if (has_per_neuron_layer(network, network.student) || has_per_neuron_layer(network, network.teacher)) {
    return "The linearisation rests on a conjecture: the theorem covers odd activations with shared coefficients, and "
           "here layers use the per-neuron form, in which Omega, Psi and Phi are covariances about the features' "
           "means.";
  }
  const std::size_t depth = std::max(network.student.size(), network.teacher.size());
  if (depth > 2)
    return fmt::format("The linearisation rests on the conjecture: the theorem covers depth 2, and this is depth {}.",
                       depth);
  return "The linearisation rests on the theorem, which covers odd activations up to depth 2, for wide layers with "
         "independent random rows. Those hypotheses on the weights are not checked.";
}

void describe_pairing(const Network& network, Notes& notes) {
  for (std::size_t depth = 0; depth < std::min(network.student.size(), network.teacher.size()); ++depth) {
    if (network::are_rows_paired(network, depth)) continue;
    notes.push_back(
        fmt::format("In layer {} the student's and the teacher's rows are taken as independent, so there "
                    "is no cross term.",
                    depth + 1));
  }
}

}  // namespace

NetworkModel::NetworkModel(Network network) : network_(std::move(network)) {
  if (network_.student.empty()) throw InputError("the student needs at least one layer");
  const FloatingPointGuard guard;
  notes_ = {basis(network_),
            "The certificate is for the linearised recursion, not for the network's true covariances."};
  check_layers(network_, network_.student, "student", notes_);
  check_layers(network_, network_.teacher, "teacher", notes_);
  check_pairing(network_);
  if (network_.input_covariance) {
    check_covariance(*network_.input_covariance, network_.student.front().weights.columns(), "the input covariance",
                     notes_);
  }
  describe_pairing(network_, notes_);
  twin_layers_ = network::count_twin_layers(network_);
}

std::shared_ptr<const network::Enclosures> NetworkModel::at(network::Attempt attempt) const {
  const std::lock_guard lock(mutex_);
  Kept& kept = attempt.fast_layers > 0 ? fast_ : precise_;
  if (!kept.result || kept.attempt != attempt) {
    const FloatingPointGuard guard;
    kept = {};
    kept = {attempt, std::make_shared<const network::Enclosures>(enclose_network(network_, twin_layers_, attempt))};
  }
  return kept.result;
}

}  // namespace rmtcert::detail
