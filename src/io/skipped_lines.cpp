#include "io/skipped_lines.hpp"

#include <algorithm>

#include "io/census.hpp"
#include "io/file_contents.hpp"
#include "io/text.hpp"

namespace rmtcert::io {

void SkippedLines::see(const TextLine& line, bool is_row) {
  if (layout_.width == 1) see_hashes(line);
  const bool is_above = line.number < layout_.first_line;
  if (is_row) {
    if (line.is_joined) joined_.add(line.number, "");
    for (const TextLine& empty : gap_) gaps_.add(empty.number, empty.text);
    gap_.clear();
  } else if (line.is_comment()) {
    if (could_be_row(line)) comments_.add(line.number, line.text);
  } else if (line.has_content() && line.text == layout_.header) {
    if (!is_above) headers_.add(line.number, "");
  } else if (is_above) {
    const bool is_blank =
        !line.has_content() || split_fields(line.text, layout_.delimiter, line.text.size() + 2).empty();
    if (!is_blank && !line.text.starts_with("sep=")) titles_.add(line.number, line.text);
  } else if (layout_.width == 1) {
    gap_.push_back(line);
  }
}

void SkippedLines::finish(Notes& notes) {
  require_no_lone_hashes();
  titles_.tell(name_, "skipped as a title or units, above the rows from line " + std::to_string(layout_.first_line),
               notes);
  comments_.tell(name_, "skipped as a comment, though it could be a row", notes);
  headers_.tell(name_, "skipped as the header again; the rows on both sides were taken", notes);
  gaps_.tell(name_, "skipped as empty, though an entry could be missing there", notes);
  joined_.tell(name_, "a field in quotes runs on past the end of the line, and all of it was taken as one row", notes);
}

/// It is a row that was put behind `# `, or one whose first field begins with the mark, as `#1` does.
bool SkippedLines::could_be_row(const TextLine& comment) const {
  const std::string_view text = trimmed(comment.text);
  const std::string_view rest = text.substr(std::min(text.size(), text.find_first_not_of("#%")));
  if (rest.empty()) return layout_.width == 1 && comment.is_only_hashes() && comment.number > layout_.first_line;
  if (text.starts_with("###") && layout_.delimiter == ' ' && split_row(rest, ' ', 0).size() + 1 == layout_.width) {
    return is_digit(trimmed(rest).front());
  }
  const Census row = take_census(comment, split_row(rest, layout_.delimiter, layout_.width));
  if (row.size < layout_.width || row.width > layout_.width) return false;
  if (rest.front() == ' ') return row.numbers > 0 && (layout_.delimiter != ' ' || row.numbers >= layout_.numbers);
  const bool is_capitals = std::none_of(rest.begin(), rest.end(), [](char c) { return c >= 'a' && c <= 'z'; });
  return row.numbers > 0 || (is_capitals && row.words > 0);
}

/// In a single column, a spreadsheet writes `#####` for a number that is too wide. Beside a comment it is a frame.
void SkippedLines::see_hashes(const TextLine& line) {
  constexpr std::size_t widest_number = 24;  // -1.2345678901234567e-100: a column as wide as this hides none
  if (!line.is_comment()) {
    require_no_lone_hashes();
    is_after_comment_ = false;
  } else if (!line.is_only_hashes()) {
    hashes_.reset();
    is_after_comment_ = true;
  } else if (!is_after_comment_ && !hashes_ && trimmed(line.text).size() < widest_number) {
    hashes_ = line;
  }
}

void SkippedLines::require_no_lone_hashes() const {
  if (!hashes_) return;
  refuse(name_, hashes_->number,
         excerpt(trimmed(hashes_->text)) +
             " is ambiguous: a comment, or a number that was too wide for a spreadsheet's column; remove the line, or "
             "widen the column and save it again");
}

}  // namespace rmtcert::io
