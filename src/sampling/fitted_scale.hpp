// The factor by which a law must be scaled to fit a sample. Quantiles ignore the few eigenvalues that carry a signal.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rmtcert/laws/law.hpp"

namespace rmtcert::sampling {

struct FittedScale {
  Rational factor;      ///< an estimate, rounded to a few digits
  std::string matched;  ///< what it makes equal, in words
};

/// For a law on [0, inf) it matches the medians of the eigenvalues that are not zero, and for any other the distances
/// between the quartiles. Throws InputError if one of those is not positive.
[[nodiscard]] FittedScale fit_scale(const Law& law, std::vector<double> eigenvalues, std::optional<double> resolution);

}  // namespace rmtcert::sampling
