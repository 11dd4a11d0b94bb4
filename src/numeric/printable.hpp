// Someone's text, made safe to show. Each byte that is not valid UTF-8 becomes U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace rmtcert::detail {

/// Text that stays on its line and cannot steer a terminal: each control character (C0, C1, a line separator or an
/// override of the direction) becomes a space, unless it is in `spared`.
[[nodiscard]] std::string printable(std::string_view text, std::string_view spared = "");

/// A JSON string, in its quotes, with every control character escaped.
[[nodiscard]] std::string json_string(std::string_view text);

}  // namespace rmtcert::detail
