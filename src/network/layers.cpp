#include "network/layers.hpp"

#include <algorithm>

#include "activation/model.hpp"

namespace rmtcert::detail::network {
namespace {

bool are_equal(const std::optional<Array>& a, const std::optional<Array>& b) {
  if (!a || !b) return !a && !b;
  if (a->size() != b->size() || a->columns() != b->columns()) return false;
  for (std::size_t index = 0; index < a->size(); ++index) {
    if ((*a)[index] != (*b)[index]) return false;
  }
  return true;
}

bool are_twins(const Network& network, std::size_t depth) {
  if (!are_rows_paired(network, depth)) return false;
  const Layer& student = network.student[depth];
  const Layer& teacher = network.teacher[depth];
  const bool are_covariances_alike =
      !is_shared_pair(network, depth) || (are_equal(student.row_covariance, teacher.row_covariance) &&
                                          are_equal(student.row_covariance, teacher.cross_row_covariance));
  return are_covariances_alike &&
         is_per_neuron(network, network.student, depth) == is_per_neuron(network, network.teacher, depth) &&
         are_equal(student.weights, teacher.weights) && student.activation.model().is_same(teacher.activation.model());
}

}  // namespace

bool is_per_neuron(const Network& network, const std::vector<Layer>& layers, std::size_t depth) {
  return network.is_per_neuron ||
         std::any_of(layers.begin(), layers.begin() + static_cast<long>(depth) + 1,
                     [](const Layer& layer) { return !layer.activation.model().structure.is_odd; });
}

bool is_shared_pair(const Network& network, std::size_t depth) {
  return !is_per_neuron(network, network.student, depth) && !is_per_neuron(network, network.teacher, depth);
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

std::size_t count_twin_layers(const Network& network) {
  std::size_t count = 0;
  while (are_twins(network, count)) ++count;
  return count;
}

}  // namespace rmtcert::detail::network
