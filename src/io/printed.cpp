#include "io/printed.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/file_contents.hpp"
#include "io/grid_builder.hpp"
#include "io/line_set.hpp"
#include "io/text.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::io {
namespace {

/// Without the `array(` or `np.float64(` that it starts with, if it does.
std::string_view after_call(std::string_view text) {
  const auto is_of_name = [](char c) { return is_letter(c) || is_digit(c) || c == '.'; };
  const std::string_view rest = text.substr(std::find_if_not(text.begin(), text.end(), is_of_name) - text.begin());
  return rest.starts_with('(') && is_letter(text.front()) ? rest.substr(1) : text;
}

class PrintedReader {
 public:
  PrintedReader(const std::string& name, Purpose purpose) : name_(name), purpose_(purpose) {}

  /// False at anything that stands outside the brackets.
  bool read(const TextLine& line) {
    comment_ = trimmed(line.text);
    if (line.is_comment()) return true;
    line_ = line;
    for (rest_ = trimmed(line.text); !rest_.empty(); rest_ = trimmed(rest_)) {
      detail::check_interrupt();
      if (rest_.starts_with('#') && !starts_with_cell_error(rest_)) break;
      if (!(depth_ == 0 ? read_outside() : read_inside())) return false;
    }
    comment_ = rest_;
    // NumPy wraps a long list at 75 characters. After a shorter line, as in MATLAB, a new row begins.
    constexpr std::size_t shortest_wrapped = 45;
    const bool is_wrapped = purpose_ == Purpose::list && (has_comma_ || line.text.size() >= shortest_wrapped);
    if (depth_ == 1 && is_wrapped && is_row_open_ && !has_comma_) wrapped_.add(line.number, "");
    if (depth_ == 1 && !is_wrapped) is_row_open_ = false;
    return true;
  }

  std::optional<NumberGrid> finish(std::size_t text_size) {
    if (rows_.empty()) return std::nullopt;
    // `[1, 2 # remark]` is closed. With a digit in it, the remark could be a damaged entry.
    const std::size_t closing = comment_.find_first_of("]}");
    const bool is_in_comment = depth_ == 1 && closing != std::string_view::npos;
    if (is_in_comment && comment_.find_first_of("0123456789[{]}") + 1 != comment_.size()) {
      fault("has its closing bracket in a comment; put the bracket before the #");
    }
    if (depth_ > 0 && !is_in_comment) fault("ends before its brackets are closed");
    if (!fault_.empty()) refuse(name_, fault_line_, fault_);
    GridBuilder builder(name_, rows_.front().second.size(), text_size);
    for (const auto& [line, fields] : rows_) builder.add_row(fields, line);
    NumberGrid grid = builder.finish(false).grid;
    wrapped_.tell(name_, "taken to run on into the next line, as NumPy wraps a long list", grid.notes);
    return grid;
  }

 private:
  /// It is reported only if the whole text turns out to be in brackets.
  void fault(const std::string& cause) {
    if (!fault_.empty()) return;
    fault_ = cause;
    fault_line_ = line_.number;
  }

  bool read_outside() {
    if (is_in_call_ && !rows_.empty()) {  // `, dtype=float32)`
      if (rest_.find_first_of("[{") != std::string_view::npos) return false;
      is_in_call_ = !rest_.ends_with(')');
      rest_ = {};
      return true;
    }
    if (!rows_.empty() && (rest_ == "," || rest_ == ";")) return rest_ = {}, true;
    is_in_call_ = rows_.empty() && after_call(rest_).size() < rest_.size();
    if (is_in_call_) rest_ = after_call(rest_);
    if (entry_depth_ > 1) fault("begins a second matrix");
    return (rest_.starts_with('[') || rest_.starts_with('{')) && read_inside();
  }

  bool read_inside() {
    const char mark = rest_.front();
    if (std::string_view("[{(]});,").find(mark) == std::string_view::npos) return read_entry();
    rest_.remove_prefix(1);
    if (mark == ',' && has_comma_) fault("has two commas with no entry between them");
    has_comma_ = mark == ',';
    if (mark == '[' || mark == '{' || mark == '(') ++depth_;
    if (mark == ']' || mark == '}' || mark == ')') --depth_;
    if (mark != ',') is_row_open_ = false;
    return true;
  }

  bool read_entry() {
    const bool is_typed = rest_.starts_with("np.float") || rest_.starts_with("np.int");
    if (is_typed) rest_ = after_call(rest_);
    std::string_view entry = rest_.substr(0, rest_.find_first_of(" \t,;]})"));
    if (const std::size_t mark = entry.find('#', 1); mark < entry.size() && is_digit(entry[mark - 1])) {
      entry = entry.substr(0, mark);
    }
    rest_.remove_prefix(entry.size());
    if (is_typed && rest_.starts_with(')')) rest_.remove_prefix(1);
    if (entry.size() > 1 && (entry.front() == '"' || entry.front() == '\'') && entry.back() == entry.front()) {
      entry = entry.substr(1, entry.size() - 2);
    }
    if (rows_.empty() && scan_literal(entry).kind == Literal::Kind::text) return false;
    if (rows_.empty()) entry_depth_ = depth_;
    if (entry == "..." || entry == "\u2026")
      fault("is shortened by '...'; save all the numbers, as numpy.savetxt does");
    if (depth_ != entry_depth_ || depth_ > 2) fault("has lists nested unevenly, or more than two deep");
    if (!std::exchange(is_row_open_, true)) {
      const char* const line_end = line_.text.data() + line_.text.size();
      rows_.emplace_back(TextLine{{entry.data(), line_end}, line_.number}, Fields());
    }
    rows_.back().second.push_back({entry});
    has_comma_ = false;
    return true;
  }

  const std::string& name_;
  Purpose purpose_;
  std::vector<std::pair<TextLine, Fields>> rows_;
  LineSet wrapped_;
  std::string fault_;
  std::size_t fault_line_ = 0;

  TextLine line_;
  std::string_view rest_;
  std::string_view comment_;  ///< on the last line
  long depth_ = 0;
  long entry_depth_ = 0;
  bool is_in_call_ = false;
  bool is_row_open_ = false;
  bool has_comma_ = false;  ///< since the last entry
};

}  // namespace

std::optional<NumberGrid> parse_printed(std::string_view text, const std::string& name, Purpose purpose) {
  PrintedReader reader(name, purpose);
  LineReader lines(text);
  LineSet comments;
  while (const std::optional<TextLine> line = lines.next()) {
    if ((line->has_content() || line->is_comment()) && !reader.read(*line)) return std::nullopt;
    if (line->is_comment() && line->text.find_first_of("0123456789") != std::string_view::npos) {
      comments.add(line->number, line->text);
    }
  }
  std::optional<NumberGrid> grid = reader.finish(text.size());
  if (grid) comments.tell(name, "skipped as a comment, though it holds numbers", grid->notes);
  return grid;
}

}  // namespace rmtcert::io
