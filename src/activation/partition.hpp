// Cuts an interval at the kinks of an activation, so that an integrator meets only analytic functions.
#pragma once

#include <vector>

#include "activation/model.hpp"

namespace rmtcert::detail::activation {

/// An open interval throughout which every kink's branch is proved.
struct Stretch {
  Rational lower;
  Rational upper;
  Branches branches;
};

struct Partition {
  /// Ascending and disjoint. The gaps between them hold the kinks, and are at most about `resolution` wide
  /// wherever the precision and the budget allow.
  std::vector<Stretch> stretches;
  bool is_complete = true;  ///< false if the budget ran out
};

[[nodiscard]] Partition partition(const ActivationModel& model, const Rational& lower, const Rational& upper,
                                  const Rational& resolution, int bits);

}  // namespace rmtcert::detail::activation
