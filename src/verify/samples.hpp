// Model error: how far the spectrum of a finite matrix is from the limiting law. Everything here is an estimate.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/chart.hpp"
#include "sampling/ensembles.hpp"

namespace rmtcert::verify {

inline constexpr std::uint64_t sample_seed = 1;

struct Draw {
  sampling::Dimensions dimensions;
  double distance = 0;  ///< Kolmogorov's
  std::size_t outliers = 0;
  report::Chart chart;  ///< the histogram under the certified density
};

struct DrawSeries {
  std::string activation;
  std::vector<Draw> samples;  ///< of one shape, in growing size
};

/// For the identity, as in Figure 1 of the paper on the Dyson system, and for tanh and ReLU.
[[nodiscard]] std::vector<DrawSeries> study_samples();

}  // namespace rmtcert::verify
