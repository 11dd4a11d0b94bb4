#include "io/fields.hpp"

#include <algorithm>
#include <utility>

#include "io/limits.hpp"
#include "io/literal.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Also without the no-break spaces, zero-width spaces and byte-order marks that pasted text brings along.
std::string_view unpadded(std::string_view text) {
  constexpr std::string_view invisible[] = {"\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x8b", "\xef\xbb\xbf"};
  for (std::size_t before = npos; before != text.size();) {
    text = trimmed(text);
    before = text.size();
    if (text.empty() || ((text.front() | text.back()) & 0x80) == 0) break;
    for (const std::string_view mark : invisible) {
      if (text.starts_with(mark)) text.remove_prefix(mark.size());
      if (text.ends_with(mark)) text.remove_suffix(mark.size());
    }
  }
  return text;
}

/// The partner of the quote at `open`. A doubled quote is part of the text.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  const char quote = text[open];
  std::size_t close = text.find(quote, open + 1);
  while (close != npos && text.substr(close + 1).starts_with(quote)) close = text.find(quote, close + 2);
  return close;
}

/// Where the last field in quotes ends, among those that begin in `text` before `end` and from `from` on; or `from`.
/// Such a field begins and ends at something that could be a delimiter.
std::size_t end_of_quoted_fields(std::string_view text, std::size_t from, std::size_t end) {
  const auto is_edge = [&](std::size_t at) {
    return at >= text.size() || std::string_view(",;| \t\r\n").find(text[at]) != npos;
  };
  const std::string_view line = text.substr(0, end);
  for (std::size_t open = line.find('"', from); open != npos; open = line.find('"', std::max(from, open + 1))) {
    if (open > 0 && !is_edge(open - 1)) continue;
    const std::size_t close = closing_quote(text, open);
    if (close == npos || !is_edge(close + 1)) continue;
    if (close >= end && line.substr(from, open - from).find(" # ") != npos) break;  // it is in a comment
    from = close + 1;
  }
  return from;
}

class Splitter {
 public:
  Splitter(std::string_view line, char delimiter, Hash hash) : rest_(line), delimiter_(delimiter), hash_(hash) {
    skip_padding();
  }

  [[nodiscard]] bool is_done() const { return is_done_; }

  Field next() {
    const std::optional<Field> quoted = take_quoted();
    const Field field = quoted ? *quoted : take_bare();
    is_done_ = rest_.empty() || rest_.front() == '#';
    if (!is_done_ && delimiter_ != ' ') rest_.remove_prefix(1);
    skip_padding();
    return field;
  }

 private:
  [[nodiscard]] bool is_delimiter(char c) const { return delimiter_ == ' ' ? is_space(c) : c == delimiter_; }
  [[nodiscard]] bool is_comment_at(std::size_t at) const {
    return rest_[at] == '#' && !starts_with_cell_error(rest_.substr(at));
  }

  [[nodiscard]] std::size_t after_padding(std::size_t at) const {
    while (at < rest_.size() && is_space(rest_[at]) && rest_[at] != (delimiter_ == '\t' ? '\t' : '\0')) ++at;
    return at;
  }

  void skip_padding() {
    rest_.remove_prefix(after_padding(0));
    if (delimiter_ == ' ' && (rest_.empty() || is_comment_at(0))) is_done_ = true;
  }

  /// A quote that is not closed at the end of a field is ordinary text.
  std::optional<Field> take_quoted() {
    if (!rest_.starts_with('"') && !rest_.starts_with('\'')) return std::nullopt;
    const std::size_t close = closing_quote(rest_, 0);
    if (close == npos) return std::nullopt;
    const std::size_t end = delimiter_ == ' ' ? close + 1 : after_padding(close + 1);
    if (end < rest_.size() && !is_delimiter(rest_[end]) && !is_comment_at(end)) return std::nullopt;
    const Field field{unpadded(rest_.substr(1, close - 1)), true};
    rest_.remove_prefix(end);
    return field;
  }

  /// A `#` starts a comment unless it is inside a word, as in `run#2` or `1.#INF`.
  Field take_bare() {
    std::size_t end = 0;
    for (bool has_hash = false; end < rest_.size() && !is_delimiter(rest_[end]); ++end) {
      if (rest_[end] != '#' || (end > 0 && !is_space(rest_[end - 1]) && !is_digit(rest_[end - 1]))) continue;
      if ((hash_ == Hash::starts_comment || delimiter_ == ' ') && is_comment_at(end)) break;
      if (!std::exchange(has_hash, true) && scan_literal(unpadded(rest_.substr(0, end))).is_numeric()) break;
    }
    const Field field{unpadded(rest_.substr(0, end))};
    rest_.remove_prefix(end);
    return field;
  }

  std::string_view rest_;
  char delimiter_;
  Hash hash_;
  bool is_done_ = false;
};

}  // namespace

bool TextLine::is_comment() const {
  std::string_view bare = unpadded(text);
  if (bare.starts_with("\"# ")) bare.remove_prefix(1);  // a comment that went through a spreadsheet
  return (bare.starts_with('#') || bare.starts_with('%')) && (!starts_with_cell_error(bare) || is_only_hashes());
}

bool TextLine::is_only_hashes() const {
  const std::string_view bare = unpadded(text);
  const std::size_t count = std::min(bare.size(), bare.find_first_not_of('#'));
  return count >= shortest_cell_error && bare.find_first_not_of(",;\t", count) == npos;
}

bool TextLine::has_content() const {
  const bool is_rule =
      text.find_first_not_of("-=+|: \t") == npos && (text.find("---") != npos || text.find("===") != npos);
  return !is_rule && !text.starts_with("```") && !unpadded(text).empty() && !is_comment();
}

std::string_view LineReader::take_line() {
  const auto end = std::find_if(rest_.begin(), rest_.end(), [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line = rest_.substr(0, end - rest_.begin());
  rest_.remove_prefix(line.size());
  if (rest_.starts_with("\r\r\n")) rest_.remove_prefix(1);  // Python's csv module, in text mode on Windows
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  ++count_;
  return line;
}

std::optional<TextLine> LineReader::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view text = rest_;
  TextLine line{take_line(), count_};
  if (line.text.find('"') == npos || (line.is_comment() && !line.text.starts_with('"'))) return line;
  for (std::size_t quoted = 0; (quoted = end_of_quoted_fields(text, quoted, line.text.size())) > line.text.size();) {
    while (line.text.size() < quoted) {
      const std::string_view more = take_line();
      line.text = text.substr(0, more.data() + more.size() - text.data());
    }
    line.is_joined = true;
  }
  return line;
}

std::string Field::unescaped() const {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    result += text[at];
    if (is_quoted && text.substr(at).starts_with("\"\"")) ++at;
  }
  return result;
}

Fields split_fields(std::string_view line, char delimiter, std::size_t most, Hash hash) {
  Fields fields;
  for (Splitter splitter(line, delimiter, hash); !splitter.is_done() && fields.size() < most;) {
    fields.push_back(splitter.next());
  }
  const bool is_missing_entry = fields.size() == 1 && fields[0].is_quoted;  // as pandas writes NaN in one column
  if (filled_width(fields) == 0 && !is_missing_entry && fields.size() < most) fields.clear();
  return fields;
}

Fields split_row(std::string_view line, char delimiter, std::size_t width) {
  Fields cut = split_fields(line, delimiter, max_rows + 1);
  if (filled_width(cut) >= width || line.find('#') == npos) return cut;
  const auto is_number = [](const Field& field) { return scan_literal(field.text).is_numeric(); };
  if (cut.size() >= width && std::any_of(cut.begin(), cut.end(), is_number)) return cut;  // `0.5, # failed`
  Fields whole = split_fields(line, delimiter, max_rows + 1, Hash::is_text);
  return whole.size() >= width && filled_width(whole) <= width ? whole : cut;
}

std::size_t filled_width(const Fields& fields) {
  std::size_t width = fields.size();
  while (width > 0 && fields[width - 1].text.empty()) --width;
  return width;
}

}  // namespace rmtcert::io
