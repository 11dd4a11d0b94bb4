#include "io/grid_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "io/line_set.hpp"
#include "io/text.hpp"
#include "io/totals.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {

GridBuilder::GridBuilder(const std::string& name, std::size_t width, std::size_t text_size)
    : table_{{name, width}, std::vector<ColumnProfile>(width)},
      bytes_left_(number_bytes_in_any_file + number_bytes_per_text_byte * static_cast<long>(text_size)) {
  grid_.significant_digits.resize(width);
}

void GridBuilder::add_row(const Fields& fields, const TextLine& line) {
  grid_.lines.push_back(line.number);
  if (fields.size() < grid_.columns || filled_width(fields) > grid_.columns) {
    const std::size_t count = fields.size() < grid_.columns ? fields.size() : filled_width(fields);
    refuse(grid_.name, line.number,
           fmt::format("{} has {} field{}, but the rows from line {} on have {}", excerpt(trimmed(line.text)), count,
                       count == 1 ? "" : "s", grid_.lines.front(), grid_.columns));
  }
  if (entries_.size() + grid_.columns > max_entries) {
    refuse(grid_.name, line.number, fmt::format("is past the limit of {} entries", max_entries));
  }
  row_has_text_ = false;
  for (std::size_t column = 0; column < grid_.columns; ++column) add_field(fields[column], column, line.number);
}

void GridBuilder::add_field(const Field& field, std::size_t column, std::size_t line) {
  detail::check_interrupt();
  ColumnProfile& profile = table_.profiles[column];
  if (!field.text.empty()) ++profile.filled;
  if (field.is_quoted) ++profile.quoted;
  entries_.emplace_back();
  const Literal literal = scan_literal(field.text);
  if (literal.kind == Literal::Kind::number) return add_number(literal, field, column, line);
  if (literal.kind != Literal::Kind::text) {
    grid_.non_finite.emplace_hint(grid_.non_finite.end(), entries_.size() - 1, literal.non_finite);
    return;
  }
  if (!resembles_number(field.text)) profile.words.push_back(field.text);
  if (!std::exchange(row_has_text_, true) && summary_kind(field.text) != Summary::none) {
    table_.summaries.push_back({grid_.lines.size() - 1, field.text});
  }
  if (!grid_.text_errors.contains(column)) add_text_error(column, line, excerpt(field.text) + " is not a number");
}

void GridBuilder::add_number(const Literal& literal, const Field& field, std::size_t column, std::size_t line) {
  ColumnProfile& profile = table_.profiles[column];
  ++profile.numbers;
  if (literal.is_bare_integer) ++profile.integers;
  if (grid_.lines.size() == 1) profile.starts_with_integer = literal.is_bare_integer;
  if (grid_.text_errors.contains(column)) return;
  try {
    entries_.back() = Rational::parse(literal.plain);
  } catch (const InputError& error) {
    return add_text_error(column, line, error.what());
  }
  bytes_left_ -= entries_.back().height_bits() / 8;
  if (bytes_left_ < 0) {
    refuse(grid_.name, line, "too many numbers have exponents in the thousands to hold them exactly");
  }
  grid_.significant_digits[column] = std::max(grid_.significant_digits[column], literal.significant_digits);
  if (literal.decimal_mark == 0) return;
  Marked& marked = literal.decimal_mark == ',' ? comma_ : point_;
  if (marked.line == 0) marked = {field, line};
  marked.is_decimal = marked.is_decimal || !literal.may_be_grouped;
}

void GridBuilder::add_text_error(std::size_t column, std::size_t line, const std::string& cause) {
  const std::string place = grid_.columns > 1 ? fmt::format(", column {}", column + 1) : "";
  grid_.text_errors.emplace(column, fmt::format("{}, line {}{}: {}", grid_.name, line, place, cause));
}

void GridBuilder::settle_decimal_marks(bool has_semicolons) {
  constexpr std::string_view advice = "use decimal points and no thousands separators";
  const Marked& marked = comma_.line != 0 ? comma_ : point_;
  const std::string example = excerpt(marked.example.text);
  if (comma_.line != 0 && point_.line != 0) {
    refuse(grid_.name, comma_.line,
           fmt::format("{} has a comma and {} on line {} has a point, so one may mark thousands; {}", example,
                       excerpt(point_.example.text), point_.line, advice));
  }
  if (comma_.line != 0 && !comma_.is_decimal && !has_semicolons) {
    refuse(grid_.name, comma_.line,
           fmt::format("{} is ambiguous: its comma may be decimal or mark thousands; {}", example, advice));
  }
  const auto tell = [&](std::string_view other_reading) {
    grid_.notes.push_back(line_note(grid_.name, marked.line,
                                    fmt::format("{} and its like were taken to have a decimal {}, not {}", example,
                                                comma_.line != 0 ? "comma" : "point", other_reading)));
  };
  if (marked.line != 0 && !marked.is_decimal && has_semicolons) tell("a mark of thousands");
  if (comma_.line != 0 && grid_.columns == 1 && !comma_.example.is_quoted) {
    tell("to be two columns, such as a row's number and a value");
  }
}

TextTable GridBuilder::finish(bool has_semicolons) {
  settle_decimal_marks(has_semicolons);
  return std::move(table_);
}

}  // namespace rmtcert::io
