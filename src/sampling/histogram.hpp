// A sample's histogram beside the law's density. Both are shares of all the eigenvalues, so the zeros and the
// outliers, which are not drawn, lower the two alike.
#pragma once

#include <string>
#include <vector>

#include "report/chart.hpp"
#include "sampling/comparison.hpp"

namespace rmtcert::sampling {

struct Histogram {
  std::vector<double> ends;  ///< bin k is (ends[k], ends[k + 1]]
  std::vector<std::size_t> counts;
  bool is_logarithmic = false;
};

/// Bins that cover the support and the eigenvalues near it; by default their number grows with the sample.
/// An automatic scale is logarithmic if even bins would put most of the eigenvalues in the first.
[[nodiscard]] Histogram make_histogram(const Comparison& comparison, std::size_t bins = 0,
                                       report::Scale scale = report::Scale::automatic);

/// The histogram under the certified density; with logarithmic bins, both are per unit of log x.
[[nodiscard]] report::Chart density_chart(const Law& law, const Comparison& comparison, const Histogram& histogram,
                                          std::string title);

/// The sample's distribution function and the certified one, over the histogram's range.
[[nodiscard]] report::Chart distribution_chart(const Law& law, const Comparison& comparison, const Histogram& histogram,
                                               std::string title);

}  // namespace rmtcert::sampling
