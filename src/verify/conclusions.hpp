// What a study shows, in sentences. Every figure in them is computed from its results.
#pragma once

#include <string>
#include <vector>

#include "verify/study.hpp"

namespace rmtcert::verify {

/// Whether our own double solvers kept the rule, and whether every case had a certified value.
[[nodiscard]] std::string verdict(const Study& study);
[[nodiscard]] std::vector<std::string> conclusions(const Study& study);

/// Where the fixed-point iteration overflowed.
[[nodiscard]] std::string overflow_conclusion(const OverflowStudy& overflow);

}  // namespace rmtcert::verify
