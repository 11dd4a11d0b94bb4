#include "io/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "io/census.hpp"
#include "io/delimiter.hpp"
#include "io/file_contents.hpp"
#include "io/header.hpp"
#include "io/limits.hpp"
#include "io/line_set.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

class LayoutFinder {
 public:
  LayoutFinder(std::string_view text, Purpose purpose, const std::string& name)
      : text_(text), name_(name), purpose_(purpose) {
    const std::vector<TextLine> sample = sample_lines(text);
    layout_.delimiter = find_delimiter(text, sample, purpose, name, layout_.notes);
    likely_width_ = likeliest_width(sample, layout_.delimiter);
    for (const TextLine& line : sample) {
      if (const Fields fields = fields_of(line); !fields.empty()) lines_.push_back(take_census(line, fields));
    }
  }

  Layout find() {
    std::size_t first = find_typical_row();
    typical_ = lines_[first];
    layout_.numbers = typical_.numbers;
    while (first > 0 && lines_[first - 1].could_be_row(typical_)) --first;
    if (first > 0 && lines_[first].is_units() && lines_[first].size > 1 && lines_[first - 1].could_be_names()) ++first;
    const bool is_numbered = first + 1 < lines_.size() && evidence(lines_[first], first + 1).has_numbers_for_names();
    if (is_numbered) ++first;
    layout_.first_line = lines_[first].line.number;
    widen_to_longest_row(first);
    if (is_numbered) {
      adopt(lines_[first - 1].line.text, evidence(lines_[first - 1], first).names());
      note(lines_[first - 1].line, "was taken as the names of the columns, not as data");
    } else if (first > 0 && read_header(line_of_names(first), first)) {
      if (layout_.width == 1) note(line_of_names(first).line, "was taken as the name of the column, not as an entry");
    } else {
      read_comment_header();
    }
    require_only_titles(is_numbered ? first - 1 : first);
    layout_.first_row_counts_from_zero = layout_.first_line == 1 && counts_from_zero(fields_of(lines_[0].line), 0);
    return layout_;
  }

 private:
  [[nodiscard]] Fields fields_of(const TextLine& line) const {
    Fields fields = split_row(line.text, layout_.delimiter, likely_width_);
    if (fields.size() > max_rows)
      refuse(name_, line.number, fmt::format("has more than the limit of {} fields", max_rows));
    return fields;
  }

  /// The first line of the commonest kind, among those with numbers.
  [[nodiscard]] std::size_t find_typical_row() const {
    using Kind = std::tuple<bool, std::size_t, std::size_t>;
    const auto kind_of = [](const Census& line) { return Kind(line.is_all_numbers(), line.numbers, line.width); };
    std::map<Kind, std::size_t> counts;
    for (const Census& line : lines_) counts[kind_of(line)] += line.numbers;
    const auto rank = [&](const Census& line) { return std::pair(counts[kind_of(line)], kind_of(line)); };
    const auto typical = std::max_element(lines_.begin(), lines_.end(),
                                          [&](const Census& a, const Census& b) { return rank(a) < rank(b); });
    if (typical == lines_.end() || typical->numbers == 0) refuse_without_numbers();
    return typical - lines_.begin();
  }

  [[noreturn]] void refuse_without_numbers() const {
    if (lines_.empty()) refuse(name_, "holds no rows of numbers");
    const auto misprinted =
        std::find_if(lines_.begin(), lines_.end(), [](const Census& line) { return line.misprints > 0; });
    const TextLine& line = misprinted == lines_.end() ? lines_.back().line : misprinted->line;
    refuse(name_, line.number,
           excerpt(trimmed(line.text)) + " is not a row of numbers, and the file has no rows that are");
  }

  void note(const TextLine& line, const std::string& what) {
    layout_.notes.push_back(line_note(name_, line.number, excerpt(trimmed(line.text)) + " " + what));
  }

  [[nodiscard]] HeaderEvidence evidence(const Census& header, std::size_t first) const {
    return {header, fields_of(header.line), std::span(lines_).subspan(first), layout_.delimiter, purpose_};
  }

  /// A column that is mostly empty still counts, if the first row has a place for it.
  void widen_to_longest_row(std::size_t first) {
    layout_.width = std::max<std::size_t>(lines_[first].width, 1);
    for (std::size_t index = first; index < lines_.size(); ++index) {
      if (lines_[index].width <= lines_[first].size) layout_.width = std::max(layout_.width, lines_[index].width);
    }
  }

  void adopt(std::string_view header, const Fields& fields) {
    layout_.header = header;
    for (const Field& field : fields) layout_.names.push_back(field.unescaped());
    layout_.names.resize(layout_.width);
  }

  /// Names may be separated otherwise than the rows: numpy.savetxt writes whatever header it is given.
  bool read_names(std::string_view header) {
    for (const char delimiter : {layout_.delimiter == ' ' ? ',' : layout_.delimiter, ',', ';', '\t', ' '}) {
      const Fields fields = split_row(header, delimiter, layout_.width);
      if (filled_width(fields) != layout_.width || !take_census({}, fields).could_be_names()) continue;
      adopt(header, fields);
      layout_.header_may_be_remark = delimiter == ' ' && layout_.delimiter != ' ';
      return true;
    }
    return false;
  }

  /// The line above the rows, or the one above that if it holds units.
  [[nodiscard]] const Census& line_of_names(std::size_t first) const {
    return lines_[first > 1 && lines_[first - 1].is_units() ? first - 2 : first - 1];
  }

  /// False if the line is a title.
  bool read_header(const Census& header, std::size_t first) {
    const Census& row = lines_[first];
    if (!header.could_be_names()) return false;
    if (header.width <= row.size) layout_.width = std::max(layout_.width, header.width);
    const HeaderEvidence seen = evidence(header, first);
    if (!seen.is_marked_as_short() && read_names(header.line.text)) return true;
    if (seen.is_marked_as_short() || seen.seems_short()) {
      adopt(header.line.text, seen.names());
      if (seen.is_marked_as_short()) return true;
      layout_.header_may_be_remark = purpose_ == Purpose::table;
      note(header.line,
           "has one field fewer than the rows, and was taken as the names of all columns but the first; start it with "
           "# if it is a title");
      return true;
    }
    if (header.words > 1 && layout_.delimiter != ' ' && header.line.text.find(' ') == std::string_view::npos) {
      refuse(
          name_, row.line.number,
          fmt::format("has {} fields, but the header on line {} has {}", row.width, header.line.number, header.width));
    }
    return false;
  }

  /// The last comment above the rows that has a name for each column.
  void read_comment_header() {
    constexpr std::size_t farthest = 100;  // lines: it keeps a long preamble cheap
    std::vector<std::string_view> comments;
    LineReader reader(text_);
    for (auto line = reader.next(); line && line->number < layout_.first_line; line = reader.next()) {
      if (line->is_comment() && line->number + farthest >= layout_.first_line) comments.push_back(line->text);
    }
    layout_.header_may_be_remark = std::any_of(comments.rbegin(), comments.rend(), [&](std::string_view comment) {
      return read_names(comment.substr(std::min(comment.size(), comment.find_first_not_of("#% \t"))));
    });
  }

  /// Of two words at the top of a single column, the second may be a damaged entry.
  [[nodiscard]] bool is_name_of_one_column(std::size_t index, std::size_t first_row) const {
    const TextLine& line = lines_[index].line;
    return layout_.width == 1 && index + 2 == first_row && line.number + 2 == layout_.first_line &&
           line.text != layout_.header && trimmed(line.text).find_first_of(" =") == std::string_view::npos;
  }

  /// Above a header, a title may hold numbers among its words. Nothing else that could be a row is passed over.
  void require_only_titles(std::size_t count) const {
    const bool has_header = !layout_.names.empty() && !layout_.header_may_be_remark;
    for (std::size_t index = 0; index < count; ++index) {
      const Census& above = lines_[index];
      if (has_header && above.width == 0) continue;  // `""`, a blank row of a single column
      const bool is_row = above.is_all_numbers() && (above.numbers > 1 || above.size >= layout_.width);
      const bool is_header = above.words == layout_.width && above.words > 1 && layout_.delimiter != ' ';
      const bool is_title =
          has_header ? !is_name_of_one_column(index, count) : !is_header && !above.could_be_row(typical_);
      if (is_title && !is_row) continue;
      const TextLine& last = lines_[count - 1].line;
      refuse(
          name_, last.number,
          fmt::format("{} is not a row of numbers, but the table seems to begin above it, on line {}; start any line "
                      "that is not a row with #",
                      excerpt(trimmed(last.text)), above.line.number));
    }
  }

  std::string_view text_;
  const std::string& name_;
  Purpose purpose_;
  std::size_t likely_width_ = 0;
  std::vector<Census> lines_;
  Census typical_;
  Layout layout_;
};

}  // namespace

Layout find_layout(std::string_view text, Purpose purpose, const std::string& name) {
  return LayoutFinder(text, purpose, name).find();
}

}  // namespace rmtcert::io
