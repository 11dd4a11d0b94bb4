// The global search for the least error, over kappa, by the tests of stretch.hpp. See docs/proofs/ridge.md.
#pragma once

#include <vector>

#include "ridge/model.hpp"

namespace rmtcert::detail {

/// An interval of kappa that may hold a minimiser.
struct Candidate {
  Ball kappa;
  Ball gamma;
  Ball least_error;  ///< the error is at least this ball's least point there; not finite if nothing is known
};

struct SearchResult {
  /// In ascending order. They hold every global minimiser but gamma = 0, and none is proved worse than `best`.
  std::vector<Candidate> candidates;
  /// A number that the least error does not exceed.
  Ball best;
  /// gamma = 0 was not ruled out.
  bool may_be_ridgeless = false;
  /// The error is proved to fall as gamma falls through 0.
  bool falls_through_zero = false;
  /// S' > 0 and D > 0 on an interval that holds every candidate, and the ridgeless kappa if that is not ruled out.
  bool is_unique = false;
};

/// The ridgeless fit, where the equation has a root at gamma = 0.
struct Ridgeless {
  Ball kappa;
  Ball error;  ///< not finite if it is infinite or unknown
  /// The search goes on to negative ridges, so that gamma = 0 is a point like any other. kappa must then be positive.
  bool is_interior = false;
};

/// Proves:  the claims of SearchResult, for the admissible kappa: those right of the poles with D > 0 and, unless
///          the ridgeless fit is interior, gamma >= 0.
/// Theorem: the branch and bound of docs/proofs/ridge.md.
/// Needs:   `ridgeless` to be set unless it is proved that gamma = 0 has no root.
/// Returns nothing if the poles are not enclosed well enough. Throws InputError if an error is proved negative.
[[nodiscard]] std::optional<SearchResult> search_optimum(const ErrorCurve& curve, const Rational& noise,
                                                         const Rational& n, const std::optional<Ridgeless>& ridgeless,
                                                         int bits);

}  // namespace rmtcert::detail
