// A sample of eigenvalues against a law. With F the law's distribution function and F_N the sample's, the
// Kolmogorov distance is the supremum of |F_N - F|.
//
// A computed eigenvalue that should be zero comes out as rounding error of either sign, and taken at face value
// it would put the whole atom into the distance. So the eigenvalues within a resolution r of zero count as zeros,
// and the supremum leaves out -r < x < r. F is certified, but every figure that involves the sample is an estimate.
#pragma once

#include <optional>
#include <vector>

#include "rmtcert/laws/law.hpp"

namespace rmtcert::sampling {

/// An eigenvalue further from the support than a sample of this size would stray.
struct Outlier {
  double eigenvalue = 0;
  double gap = 0;  ///< its distance from the support
};

struct Comparison {
  std::vector<double> eigenvalues;  ///< ascending, with 0 for those within the resolution
  double resolution = 0;
  std::size_t zeros = 0;
  std::vector<SupportInterval> support;  ///< the continuous part, certified
  Value atom;                            ///< the law's mass at zero
  double distance = 0;                   ///< Kolmogorov's
  double distance_at = 0;                ///< an x where it is reached
  std::vector<Outlier> outliers;         ///< ascending
};

/// The resolution is by default the sample's own rounding level. Throws InputError if there are no eigenvalues,
/// and UndecidedError if the law's support or distribution function is undecided.
[[nodiscard]] Comparison compare(const Law& law, std::vector<double> eigenvalues, const Accuracy& accuracy = {},
                                 std::optional<double> resolution = {});

}  // namespace rmtcert::sampling
