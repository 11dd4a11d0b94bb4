// What the readers accept. Input past a limit is refused before memory is set aside for it.
#pragma once

#include <cstddef>

namespace rmtcert::io {

/// Also the most lines of a text file, and the most entries of one row.
inline constexpr std::size_t max_rows = 50'000'000;
/// Of a table, whose columns are kept apart.
inline constexpr std::size_t max_table_columns = 100'000;
inline constexpr std::size_t max_entries = 250'000'000;
/// Of a file, and of what a compressed one expands to.
inline constexpr std::size_t max_bytes = std::size_t{4} << 30;
/// Of a file in UTF-16 or UTF-32, since ICU counts in 32 bits.
inline constexpr std::size_t max_wide_bytes = std::size_t{1} << 30;
/// What the exact numbers of a text file may take. `1e9999` is short to write and long to hold.
inline constexpr long number_bytes_in_any_file = 1L << 26;
inline constexpr long number_bytes_per_text_byte = 64;
/// Of `a:b:count` as points, which are never stored.
inline constexpr std::size_t max_range_count = 1'000'000'000;

/// Bytes are read, expanded and written in pieces of this size, with a check for Ctrl-C after each. Only tuning.
inline constexpr std::size_t piece_bytes = 1 << 16;

}  // namespace rmtcert::io
