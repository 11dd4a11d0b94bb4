// A list made shorter for the ridge kernel, with the same sums.
#pragma once

#include "population/filter_spectrum.hpp"
#include "ridge/filter_batch.hpp"

namespace rmtcert::detail {

/// Owns the lists that its numbers point into, unless another object does.
struct OwnedInputs {
  fast::InputNumbers numbers;
  FastList eigenvalues, multiplicities, labels;
};

/// Leaves out the zero eigenvalues, so that the sums hold at kappa = 0 too. A zero beside which E[x y] may not vanish
/// stays, since it is a pole of the signal.
void drop_zeros(const fast::InputNumbers& all, OwnedInputs& rest);

/// Proves:  right of the new pole, which is just below 0, every sum over `nodes` holds that over `all`.
/// Theorem: bins (docs/proofs/fast-ridge.md). The entries of each crowded sixteenth of a binade give way to a few
///          weighted nodes, and the error is in the radius of one weight.
void merge_into_bins(const fast::InputNumbers& all, fast::Instructions instructions, OwnedInputs& nodes);

}  // namespace rmtcert::detail
