// Lists and matrices as Python, NumPy, JSON, Julia, MATLAB and Mathematica print them: `[[2, 1], [1, 2]]`,
// `array([1., 2.])`, `[2 1; 1 2]`, `{{2, 1}, {1, 2}}`.
#pragma once

#include <optional>

#include "io/grid.hpp"

namespace rmtcert::io {

/// Nothing unless the whole text is such a thing. Throws InputError if it is one that is damaged or shortened.
[[nodiscard]] std::optional<NumberGrid> parse_printed(std::string_view text, const std::string& name, Purpose purpose);

}  // namespace rmtcert::io
