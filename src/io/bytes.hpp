// Integers in binary files, whatever this machine's byte order.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

namespace rmtcert::io {

/// The unsigned integer that these bytes, at most eight, encode.
[[nodiscard]] inline std::uint64_t decode_unsigned(std::string_view bytes, std::endian order) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    value =
        value << 8 | static_cast<unsigned char>(bytes[order == std::endian::big ? index : bytes.size() - 1 - index]);
  }
  return value;
}

/// a times b, or the largest integer if that overflows: a size that a header claims.
[[nodiscard]] inline std::uint64_t saturated_product(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

}  // namespace rmtcert::io
