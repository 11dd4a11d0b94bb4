// The linearised recursion, in ball arithmetic. Neuron i of a layer with weights W has a Gaussian input, and so
// a slope a_i and a residual d_i; the teacher's, with weights V, has b_i. Then
//
//     Omega <- diag(a) W Omega W^T diag(a) + diag(d)        Phi <- diag(a) W Phi V^T diag(b) + diag(R)
//
// and Psi follows Omega. In the shared form every neuron has a centred input of the rows' average variance. In the
// per-neuron form its mean and variance are its own: (W mean)_i and (W Omega W^T)_ii.
#pragma once

#include <vector>

#include "network/cross_residual.hpp"
#include "rmtcert/network/linearization.hpp"

namespace rmtcert::detail::network {

/// The cross term of a pair of neurons.
struct Pair {
  Ball covariance;
  Integral residual;
};

/// Each list has one entry in the shared form, one for each neuron in the other, and none where it does not apply.
struct LayerEnclosures {
  std::vector<Neuron> student;
  std::vector<Neuron> teacher;
  std::vector<Pair> cross;
};

/// They refer to the network's activations.
struct Enclosures {
  std::vector<LayerEnclosures> layers;
  std::vector<Ball> omega;  ///< row by row
  std::vector<Ball> psi;
  std::vector<Ball> phi;
  /// Why more bits would not help, if an integral ran out of its budget or its precision.
  std::string limit;
};

/// Entry `index` of a list with one entry for all neurons, or one for each.
template <class Entry>
const Entry& for_neuron(const std::vector<Entry>& entries, std::size_t index) {
  return entries[entries.size() == 1 ? 0 : index];
}

/// Depths count from 0. A layer is per-neuron from the first activation that is not proved odd.
[[nodiscard]] bool is_per_neuron(const Network& network, const std::vector<Layer>& layers, std::size_t depth);
/// Row i of the student's layer may be correlated with row i of the teacher's, so there is a cross term.
[[nodiscard]] bool are_rows_paired(const Network& network, std::size_t depth);

/// The sizes must fit. Throws InputError if a variance is provably negative or a correlation provably beyond 1.
[[nodiscard]] Enclosures enclose_network(const Network& network, int bits);

}  // namespace rmtcert::detail::network
