// What a reader tells the user beside the numbers: what it skipped that could be data, and what it settled by rule.
#pragma once

#include <string>
#include <vector>

namespace rmtcert::io {

/// Each note is a printable sentence that begins with the file, as in `d.csv, line 5: ...`.
using Notes = std::vector<std::string>;

}  // namespace rmtcert::io
