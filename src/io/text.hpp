// Small operations on text. None depends on the locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "numeric/printable.hpp"

namespace rmtcert::io {

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
[[nodiscard]] constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
[[nodiscard]] constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

using detail::json_string;
using detail::printable;

/// Printable, shortened and in quotes: a piece of someone's input, for a message.
[[nodiscard]] std::string excerpt(std::string_view text);
/// Excerpts of the first few, between commas.
[[nodiscard]] std::string excerpts(const std::vector<std::string>& texts);

}  // namespace rmtcert::io
