#include "io/text.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

namespace rmtcert::io {
namespace {

bool is_control(UChar32 code) {
  const auto kinds = U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK;
  return (U_GET_GC_MASK(code) & kinds) != 0 || u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) != 0;
}

/// The text with each valid character as respell(its code, its bytes).
template <class Respell>
std::string respelled(std::string_view text, Respell respell) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 code = 0;
    U8_NEXT(bytes, at, text.size(), code);
    result += code < 0 ? "\xef\xbf\xbd" : respell(code, std::string(text.substr(start, at - start)));
  }
  return result;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const std::string& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::string printable(std::string_view text, std::string_view spared) {
  return respelled(text, [&](UChar32 code, const std::string& bytes) {
    return is_control(code) && spared.find(bytes) == std::string_view::npos ? " " : bytes;
  });
}

std::string json_string(std::string_view text) {
  const auto escaped = [](UChar32 code, const std::string& bytes) {
    const std::size_t at = std::string_view("\"\\\b\f\n\r\t").find(bytes);
    if (at != std::string_view::npos) return std::string{'\\', "\"\\bfnrt"[at]};
    return is_control(code) ? fmt::format("\\u{:04x}", code) : bytes;
  };
  return '"' + respelled(text, escaped) + '"';
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;  // so that a message fits on a line or two
  std::size_t length = longest;
  if (text.size() <= length) return "'" + printable(text) + "'";
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;  // keeps a UTF-8 character whole
  return "'" + printable(text.substr(0, length)) + "...'";
}

std::string excerpts(const std::vector<std::string>& texts) {
  constexpr std::size_t most = 12;  // enough to know the file by
  std::vector<std::string> shown;
  for (std::size_t index = 0; index < std::min(texts.size(), most); ++index) shown.push_back(excerpt(texts[index]));
  return join(shown, ", ") + (texts.size() > most ? ", ..." : "");
}

}  // namespace rmtcert::io
