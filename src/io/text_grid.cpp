#include "io/text_grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/encoding.hpp"
#include "io/fields.hpp"
#include "io/file_contents.hpp"
#include "io/layout.hpp"
#include "io/limits.hpp"
#include "io/literal.hpp"
#include "io/text.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {
namespace {

/// Watches that the file's decimal marks have only one reading.
class DecimalMarks {
 public:
  void see(const Literal& literal, std::string_view field, std::size_t line) {
    Example& example = literal.decimal_mark == ',' ? comma_ : point_;
    if (literal.decimal_mark != 0 && example.line == 0) example = {field, line};
    if (literal.decimal_mark == ',' && !literal.may_be_grouped) has_sure_comma_ = true;
  }

  /// Semicolons between fields are the custom where the comma is decimal.
  void require_unambiguous(const std::string& name, bool has_semicolons) const {
    if (comma_.line == 0) return;
    if (point_.line != 0) {
      refuse(name, comma_.line,
             fmt::format("{} has a comma and {} on line {} has a point, so one may mark thousands; use decimal points "
                         "and no thousands separators",
                         excerpt(comma_.text), excerpt(point_.text), point_.line));
    }
    if (!has_sure_comma_ && !has_semicolons) {
      refuse(name, comma_.line,
             excerpt(comma_.text) +
                 " is ambiguous: its comma may be decimal or mark thousands; use decimal points and "
                 "no thousands separators");
    }
  }

 private:
  struct Example {
    std::string_view text;
    std::size_t line = 0;
  };
  Example point_;
  Example comma_;
  bool has_sure_comma_ = false;
};

class GridBuilder {
 public:
  GridBuilder(const Layout& layout, const std::string& name, std::size_t text_size)
      : layout_(layout), grid_{name, layout.width}, is_filled_(layout.width), bytes_left_(bytes_allowed(text_size)) {
    grid_.names = layout.names;
    grid_.header_may_be_remark = layout.header_may_be_remark;
    grid_.significant_digits.resize(layout.width);
  }

  void add_line(const TextLine& line) {
    const Fields fields = split_fields(line.text, layout_.delimiter, max_rows + 1);
    if (fields.empty()) return;
    if (fields.size() < grid_.columns || filled_width(fields) > grid_.columns) {
      const std::size_t count = fields.size() < grid_.columns ? fields.size() : filled_width(fields);
      refuse(grid_.name, line.number,
             fmt::format("{} has {} field{}, but the rows from line {} on have {}", excerpt(trimmed(line.text)), count,
                         count == 1 ? "" : "s", layout_.first_line, grid_.columns));
    }
    if (entries().size() + grid_.columns > max_entries) {
      refuse(grid_.name, line.number, fmt::format("is past the limit of {} entries", max_entries));
    }
    grid_.lines.push_back(line.number);
    for (std::size_t column = 0; column < grid_.columns; ++column) add_field(fields[column].text, column, line.number);
  }

  NumberGrid finish(Purpose purpose) {
    marks_.require_unambiguous(grid_.name, layout_.delimiter == ';' && grid_.columns > 1);
    require_first_row_is_data();
    std::vector<std::size_t> kept;
    for (std::size_t column = 0; column < grid_.columns; ++column) {
      if (is_filled_[column] || (!grid_.names.empty() && !grid_.names[column].empty())) kept.push_back(column);
    }
    // An empty field inside a single row is a gap in it, not a spare column.
    if (grid_.rows() == 1 && !kept.empty()) fill_gaps(kept);
    grid_.keep_columns(kept);
    while (grid_.columns > 1 && starts_with_index(purpose)) drop_first_column();
    return std::move(grid_);
  }

 private:
  /// `1e9999` is short to write and long to hold. This keeps memory in proportion to the file.
  static long bytes_allowed(std::size_t text_size) { return (1L << 26) + 64 * static_cast<long>(text_size); }

  static void fill_gaps(std::vector<std::size_t>& kept) {
    const std::size_t first = kept.front();
    kept.resize(kept.back() - first + 1);
    for (std::size_t index = 0; index < kept.size(); ++index) kept[index] = first + index;
  }

  std::vector<Rational>& entries() { return std::get<std::vector<Rational>>(grid_.entries); }

  void add_field(std::string_view field, std::size_t column, std::size_t line) {
    detail::check_interrupt();
    if (!field.empty()) is_filled_[column] = true;
    entries().emplace_back();
    if (grid_.text_errors.contains(column)) return;
    const Literal literal = scan_literal(field);
    if (literal.kind == Literal::Kind::text) return add_text_error(column, line, excerpt(field) + " is not a number");
    if (literal.kind != Literal::Kind::number) {
      grid_.non_finite.emplace_hint(grid_.non_finite.end(), entries().size() - 1, literal.non_finite);
      return;
    }
    try {
      entries().back() = Rational::parse(literal.plain);
    } catch (const InputError& error) {
      return add_text_error(column, line, error.what());
    }
    bytes_left_ -= entries().back().height_bits() / 8;
    if (bytes_left_ < 0)
      refuse(grid_.name, line, "too many numbers have exponents in the thousands to hold them exactly");
    marks_.see(literal, field, line);
    grid_.significant_digits[column] = std::max(grid_.significant_digits[column], literal.significant_digits);
    if (literal.is_bare_integer && line != layout_.first_line) has_later_integer_ = true;
  }

  void add_text_error(std::size_t column, std::size_t line, const std::string& cause) {
    const std::string place = grid_.columns > 1 ? fmt::format(", column {}", column + 1) : "";
    grid_.text_errors.emplace(column, fmt::format("{}, line {}{}: {}", grid_.name, line, place, cause));
  }

  /// pandas heads unnamed columns 0, 1, ..., and writes no float as a bare integer.
  void require_first_row_is_data() const {
    constexpr std::size_t longest_by_chance = 4;
    if (!layout_.first_row_counts_from_zero || grid_.rows() == 1) return;
    if (has_later_integer_ && grid_.columns <= longest_by_chance) return;
    refuse(grid_.name, 1,
           fmt::format("'{}' is ambiguous: data, or the header that pandas gives unnamed columns; if it is data write "
                       "its 0 as 0.0, and otherwise remove it (header=False)",
                       grid_.columns == 1   ? "0"
                       : grid_.columns == 2 ? "0,1"
                                            : "0,1,..."));
  }

  bool first_column_counts_from(std::size_t start) {
    for (std::size_t row = 0; row < grid_.rows(); ++row) {
      if (entries()[row * grid_.columns] != start + row) return false;
    }
    return !grid_.text_errors.contains(0);
  }

  bool first_column_is_whole() {
    for (std::size_t row = 0; row < grid_.rows(); ++row) {
      if (!entries()[row * grid_.columns].is_integer()) return false;
    }
    return true;
  }

  /// In a table, an unnamed column of fractions is kept: it is the points of a pandas Series.
  bool starts_with_index(Purpose purpose) {
    if (grid_.names.empty() || grid_.header_may_be_remark) {
      return purpose == Purpose::list && grid_.columns == 2 && grid_.rows() > 2 && first_column_counts_from(0);
    }
    const std::string name = lowercase(grid_.names.front());
    if (name.empty() || name.starts_with("unnamed: 0")) return purpose != Purpose::table || first_column_is_whole();
    return name == "index" && (first_column_counts_from(0) || first_column_counts_from(1));
  }

  void drop_first_column() {
    std::vector<std::size_t> kept{1, grid_.columns - 1};
    fill_gaps(kept);
    grid_.keep_columns(kept);
  }

  const Layout& layout_;
  NumberGrid grid_;
  std::vector<bool> is_filled_;
  long bytes_left_;
  DecimalMarks marks_;
  bool has_later_integer_ = false;
};

/// `[1, 2, 3]` or `{1, 2, 3}`, as Python, Julia and Mathematica print a list, without its brackets.
std::string_view unbracketed(std::string_view text) {
  const std::string_view bare = trimmed(text);
  const bool is_wrapped =
      (text.starts_with('[') && bare.ends_with(']')) || (text.starts_with('{') && bare.ends_with('}'));
  return is_wrapped && bare.find_first_of("[]{}:", 1) == bare.size() - 1 ? bare.substr(1, bare.size() - 2) : text;
}

void require_few_enough_lines(std::string_view text, const std::string& name) {
  if (text.size() <= max_rows) return;
  const auto count = [&](char end) { return static_cast<std::size_t>(std::count(text.begin(), text.end(), end)); };
  if (count('\n') > max_rows || count('\r') > max_rows) {
    refuse(name, fmt::format("has more than the limit of {} lines", max_rows));
  }
}

}  // namespace

NumberGrid parse_text_grid(std::string_view contents, const std::string& name, Purpose purpose) {
  std::string storage;
  const std::string_view text = unbracketed(decode_text(contents, storage, name));
  require_few_enough_lines(text, name);
  const Layout layout = find_layout(text, purpose, name);
  GridBuilder builder(layout, name, text.size());
  LineReader reader(text);
  while (const std::optional<TextLine> line = reader.next()) {
    // Files that were joined end to end repeat their header.
    if (line->number >= layout.first_line && line->has_content() && line->text != layout.header)
      builder.add_line(*line);
  }
  return builder.finish(purpose);
}

}  // namespace rmtcert::io
