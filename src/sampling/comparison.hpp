// A sample of eigenvalues against a law. With F the law's distribution function and F_N the sample's, the
// Kolmogorov distance is the supremum of |F_N - F|.
//
// A computed eigenvalue that should be zero comes out as rounding error of either sign, and taken at face value
// it would put the whole atom into the distance. So the eigenvalues within a resolution r of zero count as zeros,
// and the supremum leaves out -r < x < r. The same goes for any other atom. F is certified, but every figure that
// involves the sample is an estimate.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rmtcert/laws/law.hpp"

namespace rmtcert::sampling {

/// An eigenvalue further from the support than a sample of this size would stray.
struct Outlier {
  double eigenvalue = 0;
  double gap = 0;  ///< its distance from the support
};

struct Comparison {
  std::vector<double> eigenvalues;  ///< ascending; those within the resolution of a point are moved to it
  double resolution = 0;
  std::vector<double> points;  ///< 0 and the atoms, ascending
  std::size_t zeros = 0;
  std::vector<SupportInterval> support;  ///< the continuous part, certified
  Value atom;                            ///< the law's mass at zero
  double distance = 0;                   ///< Kolmogorov's
  double distance_at = 0;                ///< an x where it is reached
  std::vector<Outlier> outliers;         ///< ascending
};

/// The size of the errors in a sorted spectrum: what an eigensolver of its precision leaves. If it should not be
/// negative, slightly negative eigenvalues may show more, as they do when single precision was saved as text.
[[nodiscard]] double estimate_resolution(std::span<const double> sorted, bool is_nonnegative);

/// The resolution is by default the sample's own rounding level. Throws InputError if there are no eigenvalues,
/// and UndecidedError if the law's support or distribution function is undecided.
[[nodiscard]] Comparison compare(const Law& law, std::vector<double> eigenvalues, const Accuracy& accuracy = {},
                                 std::optional<double> resolution = {});

}  // namespace rmtcert::sampling
