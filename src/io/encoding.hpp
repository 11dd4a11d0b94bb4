// From the bytes of a text file to UTF-8, by ICU.
#pragma once

#include <string>
#include <string_view>

namespace rmtcert::io {

/// The text without its byte-order mark: a part of `contents`, or of `storage` if it was UTF-16 or UTF-32. Other bytes
/// pass unchanged, since numbers are ASCII. Throws InputError for a file that is not text.
[[nodiscard]] std::string_view decode_text(std::string_view contents, std::string& storage, const std::string& name);

}  // namespace rmtcert::io
