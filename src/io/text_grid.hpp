// Text files of numbers, as people really save them (docs/reference/files.md).
#pragma once

#include "io/grid.hpp"

namespace rmtcert::io {

/// Index columns and empty columns are marked as left out. Throws InputError with the line and the cause.
[[nodiscard]] NumberGrid parse_text_grid(std::string_view contents, const std::string& name, Purpose purpose);

}  // namespace rmtcert::io
