#include "numeric/printable.hpp"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>

namespace rmtcert::detail {
namespace {

using CodePoint = boost::locale::utf::code_point;

bool is_control_character(CodePoint code) {
  const bool is_c0_or_c1 = code < 0x20 || (code >= 0x7f && code < 0xa0);
  const bool is_separator_or_direction = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return is_c0_or_c1 || is_separator_or_direction;
}

/// The text with each valid character as respell(its code, its bytes).
template <class Respell>
std::string respell_characters(std::string_view text, Respell respell) {
  std::string result;
  while (!text.empty()) {
    auto end = text.begin();
    const CodePoint code = boost::locale::utf::utf_traits<char>::decode(end, text.end());
    const bool is_valid = boost::locale::utf::is_valid_codepoint(code);
    result += is_valid ? respell(code, std::string(text.begin(), end)) : "\ufffd";
    text.remove_prefix(is_valid ? end - text.begin() : 1);
  }
  return result;
}

}  // namespace

std::string printable(std::string_view text, std::string_view spared) {
  return respell_characters(text, [&](CodePoint code, const std::string& bytes) {
    return is_control_character(code) && spared.find(bytes) == std::string_view::npos ? " " : bytes;
  });
}

std::string json_string(std::string_view text) {
  const auto escaped = [](CodePoint code, const std::string& bytes) {
    const std::size_t at = std::string_view("\"\\\b\f\n\r\t").find(bytes);
    if (at != std::string_view::npos) return std::string{'\\', "\"\\bfnrt"[at]};
    return is_control_character(code) ? fmt::format("\\u{:04x}", code) : bytes;
  };
  return '"' + respell_characters(text, escaped) + '"';
}

}  // namespace rmtcert::detail
