// (kappa / gamma) (Omega + kappa)^-1, the deterministic equivalent of the resolvent (X^T X / n + gamma)^-1.
#pragma once

#include "population/dense/equation.hpp"
#include "ridge/model.hpp"

namespace rmtcert::detail {

/// One attempt for a matrix. Digits count against the largest entry of the live rows. The source must outlive it.
[[nodiscard]] ResolventEntries enclose_resolvent(const DenseSource& source, const DenseEquation& equation,
                                                 const Real& n, const Real& gamma, int bits);

/// The coordinates are n, the ridge, row, and for a matrix column. The one field is `resolvent`.
[[nodiscard]] Quantity resolvent_quantity(const RidgeModelPointer& model, RidgeCoordinate coordinate);

}  // namespace rmtcert::detail
