// gzip, by zlib, which verifies the checksum. (libarchive does not, and would hand on a damaged file's numbers.)
#pragma once

#include <string>
#include <string_view>

namespace rmtcert::io {

[[nodiscard]] inline bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Throws InputError, under `name`, on damage, and past `max_bytes`, which it finds out before it keeps any.
[[nodiscard]] std::string gunzip(std::string_view bytes, const std::string& name);

}  // namespace rmtcert::io
