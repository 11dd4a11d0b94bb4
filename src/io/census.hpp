// What kinds of field the first lines of a text file have: the evidence from which its layout is found.
#pragma once

#include <span>

#include "io/fields.hpp"

namespace rmtcert::io {

struct Census {
  TextLine line;
  Field first;
  std::size_t size = 0;
  std::size_t width = 0;  ///< without the empty fields at its end
  std::size_t numbers = 0;
  std::size_t integers = 0;   ///< numbers that are digits alone
  std::size_t quoted = 0;     ///< fields in quotes, apart from numbers that need them for a decimal comma
  std::size_t misprints = 0;  ///< text that resembles a number
  std::size_t words = 0;
  std::size_t units = 0;  ///< fields that are empty, `-`, or in brackets and no number
  bool starts_with_word = false;

  [[nodiscard]] bool is_all_numbers() const { return numbers > 0 && misprints + words == 0; }
  [[nodiscard]] bool could_be_names() const { return numbers == 0 && words > 0; }
  [[nodiscard]] bool is_units() const { return units == size && width > 0; }
  /// It is not clearly a title or a header, above rows like this one.
  [[nodiscard]] bool could_be_row(const Census& row) const;
};

[[nodiscard]] Census take_census(const TextLine& line, const Fields& fields);

/// How strongly the first fields of some rows suggest that they name the rows. They must all differ.
enum class RowNames {
  unlikely,
  possible,  ///< whole numbers, beside others that are not
  counted,   ///< 0, 1, 2, ... or 1, 2, 3, ..., for longer than by chance or beside fractions
  text,
  quoted  ///< and the numbers beside them are not
};
[[nodiscard]] RowNames weigh_row_names(std::span<const Census> rows);

/// The commonest count of fields, where each `#` may begin a comment or be text.
[[nodiscard]] std::size_t likeliest_width(std::span<const TextLine> lines, char delimiter);

}  // namespace rmtcert::io
