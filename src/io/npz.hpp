// NumPy's .npz format: a zip archive with a member KEY.npy for each array.
#pragma once

#include "io/grid.hpp"

namespace rmtcert::io {

[[nodiscard]] inline bool is_zip(std::string_view bytes) {
  return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}

/// The array that `key` begins with, or else the only one. What is left of the key picks columns. Without a key, a
/// table is the lists of one length, as columns named by their keys.
[[nodiscard]] NumberGrid parse_npz(std::string_view contents, const std::string& name, std::string& key,
                                   Purpose purpose);

/// The name of the array that parse_npz would read, taken off the key in the same way.
[[nodiscard]] std::string take_array_name(std::string_view contents, const std::string& name, std::string& key);

}  // namespace rmtcert::io
