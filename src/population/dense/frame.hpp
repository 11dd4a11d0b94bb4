// A dense covariance, after any clipping or truncation, as a perturbed diagonal matrix. For an orthogonal Q' within
// `rotation` of the decomposition's Q, and the live rows,
//
//     Q' Omega Q'^T = C + F on the kept coordinates,   and exactly zero on the dropped ones,
//
// where C is diagonal and |F| <= `distance`. See docs/proofs/dense.md.
#pragma once

#include <string>
#include <vector>

#include "population/dense/source.hpp"

namespace rmtcert::detail {

struct Frame {
  const Decomposition* decomposition = nullptr;
  std::vector<std::size_t> kept;  ///< by descending eigenvalue
  std::vector<std::size_t> dropped;
  /// C, widened by `distance`. By Weyl's inequality these hold the eigenvalues of the kept block, one each.
  std::vector<Ball> eigenvalues;
  Ball distance;
  Ball rotation;
  bool is_semidefinite = false;
  /// Why nothing is proved; otherwise empty.
  std::string failure;
};

/// Whether to drop the eigenvalues that are exactly zero, where they can be proved so. That costs an exact rank and
/// some accuracy, and is needed only for a ridge near zero.
enum class Zeros { leave, drop };

[[nodiscard]] Frame make_frame(const DenseCovariance& covariance, int stage, Zeros zeros);

}  // namespace rmtcert::detail
