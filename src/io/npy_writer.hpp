// Writes .npy files, version 1, of little-endian float64 in C order.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <span>

namespace rmtcert::io {

/// `entries` holds a matrix row by row, and must fill whole rows.
void write_npy(std::ostream& out, std::span<const double> entries, std::size_t columns);
/// A one-dimensional array.
void write_npy(std::ostream& out, std::span<const double> entries);

}  // namespace rmtcert::io
