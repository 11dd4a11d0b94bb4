// Exact sums over samples of doubles, in one pass. Each term is an integer times a power of 2, and those of one power
// are added as integers.
#pragma once

#include <vector>

#include "rmtcert/numeric/array.hpp"

namespace rmtcert::detail {

struct LabelSums {
  Rational plain;     ///< of a column
  Rational weighted;  ///< of a column times the labels
};

/// For each column. Both arrays must hold doubles, and `labels` one for each row.
[[nodiscard]] std::vector<LabelSums> label_sums(const Array& samples, const Array& labels);

}  // namespace rmtcert::detail
