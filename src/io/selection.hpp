// Picks columns of a file: `a,b,c` by name, `2` by number, and `2-5`, `a-c` or `2-` by range.
#pragma once

#include "io/grid.hpp"

namespace rmtcert::io {

/// The columns that `key` picks, in its order; for an empty key, all but those that label the rows. Numbers count
/// from 1 and pass over those too, which can be picked only by name. Throws InputError, with the names that there are.
[[nodiscard]] std::vector<std::size_t> pick_columns(const NumberGrid& grid, const std::string& key, Notes& notes);

}  // namespace rmtcert::io
