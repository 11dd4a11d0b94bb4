// IDX, the format of MNIST and Fashion-MNIST: two zero bytes, a type, a count of dimensions, each dimension as a
// big-endian 32-bit integer, and the entries with the last index running fastest.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rmtcert::io {

struct IdxData {
  std::vector<std::size_t> dimensions;
  std::vector<std::uint8_t> bytes;
};

/// Reads a file of unsigned bytes, gzipped or not. Throws InputError with the file and the cause.
[[nodiscard]] IdxData read_idx(const std::string& path);
/// The same for a file's contents; `name` is for messages.
[[nodiscard]] IdxData parse_idx(std::string_view contents, const std::string& name);

}  // namespace rmtcert::io
