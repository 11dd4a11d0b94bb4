// What the readers accept. Input past a limit is refused before memory is set aside for it.
#pragma once

#include <cstddef>

namespace rmtcert::io {

inline constexpr std::size_t max_rows = 50'000'000;
/// Of a text file. A list saved as one row counts its entries as rows.
inline constexpr std::size_t max_columns = 1'000'000;
inline constexpr std::size_t max_entries = 250'000'000;
/// Of a file, and of what a compressed one expands to.
inline constexpr std::size_t max_bytes = std::size_t{4} << 30;
/// Of `a:b:count` as points, which are never stored.
inline constexpr std::size_t max_range_count = 1'000'000'000;

}  // namespace rmtcert::io
