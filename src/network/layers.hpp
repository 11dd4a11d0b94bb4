// What the layers of a network say of each other, before any number is computed. Depths count from 0.
#pragma once

#include <vector>

#include "rmtcert/network/linearization.hpp"

namespace rmtcert::detail::network {

/// A layer is per-neuron from the first activation that is not proved odd.
[[nodiscard]] bool is_per_neuron(const Network& network, const std::vector<Layer>& layers, std::size_t depth);
/// Neither the student's layer nor the teacher's is per-neuron.
[[nodiscard]] bool is_shared_pair(const Network& network, std::size_t depth);
/// Row i of the student's layer may be correlated with row i of the teacher's, so there is a cross term.
[[nodiscard]] bool are_rows_paired(const Network& network, std::size_t depth);

/// The number of leading layers in which the teacher is the student, row by row. After them Omega = Psi = Phi exactly,
/// which no enclosure could show.
[[nodiscard]] std::size_t count_twin_layers(const Network& network);

}  // namespace rmtcert::detail::network
