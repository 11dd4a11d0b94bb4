#include "io/text.hpp"

#include <algorithm>

namespace rmtcert::io {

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
