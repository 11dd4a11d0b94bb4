// Turns rows of fields into a grid of exact numbers, and keeps what their spelling says about each column.
#pragma once

#include "io/fields.hpp"
#include "io/grid.hpp"
#include "io/literal.hpp"

namespace rmtcert::io {

/// Counts of the fields of one column.
struct ColumnProfile {
  std::size_t filled = 0;
  std::size_t quoted = 0;
  std::size_t numbers = 0;
  std::size_t integers = 0;  ///< written as digits alone
  bool starts_with_integer = false;
  std::vector<std::string_view> words;  ///< its text that does not resemble a number
};

/// A row whose first text is a word such as `Total`.
struct SummaryRow {
  std::size_t row = 0;
  std::string_view label;
};

struct TextTable {
  NumberGrid grid;
  std::vector<ColumnProfile> profiles;
  std::vector<SummaryRow> summaries;

  [[nodiscard]] const Rational& at(std::size_t row, std::size_t column) const {
    return std::get<std::vector<Rational>>(grid.entries)[row * grid.columns + column];
  }
};

class GridBuilder {
 public:
  /// `text_size` is that of the whole file, to which the memory is kept in proportion.
  GridBuilder(const std::string& name, std::size_t width, std::size_t text_size);

  /// Throws InputError if the row is not of the grid's width.
  void add_row(const Fields& fields, const TextLine& line);
  /// Throws InputError if the decimal marks have two readings. Semicolons between fields are the custom where the
  /// comma is decimal, and settle that.
  [[nodiscard]] TextTable finish(bool has_semicolons);

 private:
  /// The numbers that have one decimal mark.
  struct Marked {
    Field example;
    std::size_t line = 0;     ///< 0 if there are none
    bool is_decimal = false;  ///< in one of them it cannot mark thousands
  };

  void add_field(const Field& field, std::size_t column, std::size_t line);
  void add_number(const Literal& literal, const Field& field, std::size_t column, std::size_t line);
  void add_text_error(std::size_t column, std::size_t line, const std::string& cause);
  void settle_decimal_marks(bool has_semicolons);

  TextTable table_;
  NumberGrid& grid_ = table_.grid;
  std::vector<Rational>& entries_ = std::get<std::vector<Rational>>(grid_.entries);
  long bytes_left_;
  bool row_has_text_ = false;
  Marked point_;
  Marked comma_;
};

}  // namespace rmtcert::io
