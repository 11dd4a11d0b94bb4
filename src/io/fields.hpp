// Text as lines, and a line as fields. Everything here points into the text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rmtcert::io {

struct TextLine {
  std::string_view text;
  std::size_t number = 0;  ///< from 1
  bool is_joined = false;  ///< it holds line breaks, in quotes

  /// It starts with `#` or `%`.
  [[nodiscard]] bool is_comment() const;
  /// It is `#####` and nothing else, which counts as a comment.
  [[nodiscard]] bool is_only_hashes() const;
  /// It is not blank, a comment, a rule such as `-----`, or a Markdown fence.
  [[nodiscard]] bool has_content() const;
};

/// Lines end in LF, CRLF or CR, but not inside a field in double quotes.
class LineReader {
 public:
  explicit LineReader(std::string_view text) : rest_(text) {}
  [[nodiscard]] std::optional<TextLine> next();

 private:
  std::string_view take_line();

  std::string_view rest_;
  std::size_t count_ = 0;
};

struct Field {
  std::string_view text;  ///< without its quotes and padding
  bool is_quoted = false;

  /// The text with each doubled quote as one.
  [[nodiscard]] std::string unescaped() const;
};
using Fields = std::vector<Field>;

/// What a `#` is at the start of a field or of a word. After a number, or between blanks, it always starts a comment.
enum class Hash { starts_comment, is_text };

/// The first `most` fields of a line, up to any comment. A space as the delimiter stands for any run of blanks.
/// A line of nothing but delimiters has no fields.
[[nodiscard]] Fields split_fields(std::string_view line, char delimiter, std::size_t most,
                                  Hash hash = Hash::starts_comment);
/// All the fields. A `#` is text if only that gives the line `width` fields, as in `x,# iterations,density`.
[[nodiscard]] Fields split_row(std::string_view line, char delimiter, std::size_t width);

/// The count of fields up to the last that is not empty.
[[nodiscard]] std::size_t filled_width(const Fields& fields);

}  // namespace rmtcert::io
