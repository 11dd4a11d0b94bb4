// The directory of a zip archive, zip64 included: as much of the format as .npz files use.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/inflate.hpp"

namespace rmtcert::io {

struct ZipMember {
  std::string_view name;
  std::string_view stored;  ///< its bytes in the archive
  std::uint64_t size = 0;   ///< what the directory claims that they expand to
  std::uint64_t checksum = 0;
  std::uint64_t method = 0;
  bool is_encrypted = false;

  /// Throws InputError, under `label`, if the member is encrypted, of an unknown method, or cannot be of its size.
  [[nodiscard]] Packed packed(const std::string& label) const;
  /// Also throws InputError unless the size and checksum are right.
  [[nodiscard]] std::string extract(const std::string& label) const;
};

[[nodiscard]] bool is_zip(std::string_view contents);
/// The members point into `contents`. Throws InputError if the archive is damaged.
[[nodiscard]] std::vector<ZipMember> list_zip(std::string_view contents, const std::string& name);

}  // namespace rmtcert::io
