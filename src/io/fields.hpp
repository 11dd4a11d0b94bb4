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

  /// It starts with `#` or `%`.
  [[nodiscard]] bool is_comment() const;
  /// It is not blank, a comment, a rule such as `-----`, or a Markdown fence.
  [[nodiscard]] bool has_content() const;
};

/// Lines end in LF, CRLF or CR.
class LineReader {
 public:
  explicit LineReader(std::string_view text) : rest_(text) {}
  [[nodiscard]] std::optional<TextLine> next();

 private:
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

/// The first `most` fields of a line, up to any comment. A space as the delimiter stands for any run of blanks.
/// A line of nothing but delimiters has no fields.
[[nodiscard]] Fields split_fields(std::string_view line, char delimiter, std::size_t most);

/// The count of fields up to the last that is not empty.
[[nodiscard]] std::size_t filled_width(const Fields& fields);

}  // namespace rmtcert::io
