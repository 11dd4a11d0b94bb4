// A clipped or truncated matrix in exact arithmetic. It is rational when each irreducible factor of the characteristic
// polynomial has all its roots kept or all dropped, and then its exact zeros can be proved like any other matrix's.
#pragma once

#include "ridge/target.hpp"

namespace rmtcert::detail {

/// The same problem, with nothing left to clip or truncate.
struct ExactRepair {
  /// It is marked as clipped if it is proved positive semidefinite.
  DenseCovariance covariance;
  std::optional<Target> target;
};

/// Nothing if the result is not rational, or the inputs are not rational and few.
[[nodiscard]] std::optional<ExactRepair> repair_exactly(const DenseCovariance& covariance,
                                                        std::optional<Target> target);

}  // namespace rmtcert::detail
