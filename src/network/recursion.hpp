// The linearised recursion, in balls or fast balls. Neuron i of a layer with weights W has a Gaussian input, and so
// a slope a_i and a residual d_i; the teacher's, with weights V, has b_i. Then
//
//     Omega <- diag(a) W Omega W^T diag(a) + diag(d)        Phi <- diag(a) W Phi V^T diag(b) + diag(R)
//
// and Psi follows Omega. In the shared form every neuron has a centred input of the rows' average variance. In the
// per-neuron form its mean and variance are its own: (W mean)_i and (W Omega W^T)_ii.
#pragma once

#include <vector>

#include "network/cross_residual.hpp"
#include "network/second_moments.hpp"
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
  LayerMatrix omega;
  /// These two are empty if there is no teacher, or if it is the student.
  LayerMatrix psi;
  LayerMatrix phi;
  /// Why more bits would not help, if an integral ran out of its budget.
  std::string limit;
};

/// Entry `index` of a list with one entry for all neurons, or one for each.
template <class Entry>
const Entry& for_neuron(const std::vector<Entry>& entries, std::size_t index) {
  return entries[entries.size() == 1 ? 0 : index];
}

/// One attempt at a network.
struct Attempt {
  int bits = 0;                 ///< the accurate bits that it aims at
  std::size_t fast_layers = 0;  ///< so many of the last are in the fast arithmetic

  bool operator==(const Attempt&) const = default;
};

/// With as many fast layers as are likely to leave the entries these digits, or their rounding; perhaps none.
[[nodiscard]] Attempt plan_fast_attempt(const Network& network, const Accuracy& accuracy);

/// The sizes must fit, and `twin_layers` is from count_twin_layers. Throws InputError if a variance is provably
/// negative or a correlation provably beyond 1.
[[nodiscard]] Enclosures enclose_network(const Network& network, std::size_t twin_layers, Attempt attempt);

}  // namespace rmtcert::detail::network
