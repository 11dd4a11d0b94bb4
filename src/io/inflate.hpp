// Decompression, over zlib. Memory follows the bytes that really come out, never a size that a file claims.
#pragma once

#include <string>
#include <string_view>

namespace rmtcert::io {

enum class Compression { none, deflate, gzip };

/// Bytes, perhaps compressed. Damage throws InputError, under `name`.
struct Packed {
  std::string_view bytes;
  Compression compression = Compression::none;
  std::string name;

  /// The first `most` bytes, or all if there are fewer.
  [[nodiscard]] std::string first(std::size_t most) const;
  /// Throws InputError past `max_bytes`, which it finds out before it keeps any.
  [[nodiscard]] std::string all() const;
};

[[nodiscard]] inline bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

}  // namespace rmtcert::io
