// What a study shows, computed from its results.
#pragma once

#include "io/table.hpp"
#include "study.hpp"

namespace rmtcert::case_study {

/// `γ = 0.01`, or `the optimal γ` for the index after the last fixed ridge.
[[nodiscard]] std::string ridge_name(const Study& study, std::size_t index);

/// Sentences: which features are best, how well the formula fits, and the sizes of model and rounding errors.
[[nodiscard]] std::vector<std::string> findings(const Study& study);

/// Every point.
[[nodiscard]] io::Section point_table(const Study& study);
/// The points where the formula misses the real fits, worst first.
[[nodiscard]] io::Section miss_table(const Study& study);
[[nodiscard]] io::Section feature_table(const Study& study);

}  // namespace rmtcert::case_study
