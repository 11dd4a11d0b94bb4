// Finds where the rows of a text file begin, and what its columns are called.
//
// A line above the rows is passed over only if it cannot be a row. One that might be is counted as a row, and then
// gets the error that it deserves.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/grid.hpp"

namespace rmtcert::io {

struct Layout {
  char delimiter = ',';
  std::size_t first_line = 0;  ///< of the rows
  std::size_t width = 0;
  std::size_t numbers = 0;         ///< in a typical row
  std::vector<std::string> names;  ///< one for each column, or none
  std::string_view header;         ///< the line that they come from
  bool header_may_be_remark = false;
  bool first_row_counts_from_zero = false;  ///< the file opens with `0,1,2`, as pandas heads unnamed columns
  Notes notes;
};

/// Throws InputError if there are no rows, or it is not clear where they begin.
[[nodiscard]] Layout find_layout(std::string_view text, Purpose purpose, const std::string& name);

}  // namespace rmtcert::io
