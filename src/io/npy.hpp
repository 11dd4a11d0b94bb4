// NumPy's .npy format, versions 1 to 3: a magic string, a header that is a Python dictionary, and the entries.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/grid.hpp"

namespace rmtcert::io {

inline constexpr std::string_view npy_magic = "\x93NUMPY";
/// With its magic string and length. NumPy itself refuses a header past 10,000 bytes.
inline constexpr std::size_t max_npy_header = 1 << 17;

struct NpyHeader {
  char kind = 'f';          ///< f, i, u or b
  bool is_complex = false;  ///< each entry is two items
  std::size_t item_size = 0;
  bool is_big_endian = false;
  bool is_fortran_order = false;
  std::vector<std::uint64_t> shape;
  std::size_t data_start = 0;

  [[nodiscard]] std::uint64_t count() const;
};

/// Reads the header from the `start` of a file of `file_size` bytes. Throws InputError unless it describes an array
/// of numbers, within the limits, that fills the rest of the file.
[[nodiscard]] NpyHeader parse_npy_header(std::string_view start, std::uint64_t file_size, const std::string& name);

/// An array of one dimension is one column. A complex column becomes two, named `re` and `im` if they are all;
/// but one that is real and not the last stays one, as the points that NumPy stacked beside complex results.
[[nodiscard]] NumberGrid parse_npy(std::string_view contents, const std::string& name);

}  // namespace rmtcert::io
