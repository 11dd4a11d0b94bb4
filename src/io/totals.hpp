// Finds the rows that sum up the others, as a spreadsheet's last rows often do.
#pragma once

#include <set>

#include "io/grid_builder.hpp"

namespace rmtcert::io {

enum class Summary { none, sum, mean, other };

/// What a label such as `Total:` or `std` claims to be.
[[nodiscard]] Summary summary_kind(std::string_view label);

/// The lines to skip: a row that is labelled as the sum or the mean of the others and is so, and with it any other
/// summaries at the end of the file. Appends notes on these, and on rows that only might be summaries. Throws
/// InputError if a list or a matrix ends in a row that is labelled so and is not.
[[nodiscard]] std::set<std::size_t> find_summary_lines(const TextTable& table, Purpose purpose, Notes& notes);

}  // namespace rmtcert::io
